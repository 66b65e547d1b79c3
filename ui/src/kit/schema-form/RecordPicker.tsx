import type { Choice } from "../../backend/types";
import { Select } from "../Field";
import { parseExact, writeExact } from "../json/exactJson";
import { revealInline } from "../text/reveal";
import { type FormValue, formValueOf, writeFormValue } from "./formValue";
import type { Shape } from "./shape";

type Props = {
  path: string;
  choices: Choice[];
  shape: Shape;
  formValue: FormValue;
  onChange: (formValue: FormValue) => void;
};

/** Offers the records that a field could name, so that nobody has to paste an identifier. */
export function RecordPicker({ path, choices, shape, formValue, onChange }: Props) {
  const options = choices.flatMap(({ json, line }) => {
    const value = parseExact(json);
    if (!value) return [];
    // Two records that read the same are told apart by their identifiers.
    const isClear = line !== "" && choices.filter((it) => it.line === line).length === 1;
    return [{ value, json: writeExact(value), words: isClear ? line : `${line} ${json}`.trim() }];
  });
  const { json } = writeFormValue(formValue);
  const current = options.find((it) => it.json === json);

  function pick(json: string) {
    const picked = options.find((it) => it.json === json);
    if (picked) onChange(formValueOf(shape, picked.value));
  }

  return (
    <Select
      className="input record-picker"
      aria-label={`Pick ${path}`}
      value={current?.json ?? ""}
      onChange={(event) => pick(event.target.value)}
    >
      {!current && <option value="">Pick from the records…</option>}
      {options.map(({ json, words }) => (
        <option key={json} value={json}>
          {revealInline(words)}
        </option>
      ))}
    </Select>
  );
}
