import { type AriaAttributes, useState } from "react";
import { Input, Select } from "../Field";
import { Revealed } from "../text/Revealed";
import { reveal, revealInline } from "../text/reveal";
import { type Entry, readingOf } from "./entry";
import type { Shape } from "./shape";

type Typed = Extract<Entry, { text: string }>;
type Props = AriaAttributes & { shape: Shape; entry: Typed; onChange: (entry: Entry) => void };

const LINE_LENGTH = 60;
const MOST_ROWS = 14;

const rowsFor = (text: string) =>
  text.split("\n").reduce((rows, line) => rows + (Math.ceil(line.length / LINE_LENGTH) || 1), 0);

/** Shows the control for a value that is typed or chosen. */
export function ValueControl({ shape, entry, onChange, ...aria }: Props) {
  const rows = rowsFor(entry.text);
  // A text area never turns back into an input, because the new element would lose the focus.
  const [beganTall, setBeganTall] = useState(rows > 1);
  if (!beganTall && entry.text.includes("\n")) setBeganTall(true);
  const control = {
    ...aria,
    value: entry.text,
    onChange: (event: { target: { value: string } }) => onChange({ ...entry, text: event.target.value }),
  };

  if (entry.kind === "choice" && shape.kind === "choice") {
    return (
      <Select {...control}>
        {entry.text === "" && <option value="">Choose…</option>}
        {shape.options.map((option) => (
          <option key={option} value={option}>
            {revealInline(option)}
          </option>
        ))}
      </Select>
    );
  }
  const isTall = entry.kind === "json" || (entry.kind === "text" && beganTall);
  return (
    <div className="form-typed">
      {isTall ? (
        <textarea
          className="input code-input"
          rows={Math.min(rows, MOST_ROWS)}
          spellCheck={false}
          placeholder={entry.kind === "json" ? "JSON" : undefined}
          {...control}
        />
      ) : (
        <Input className="code-input" inputMode={entry.kind === "number" ? "decimal" : "text"} {...control} />
      )}
      <HowItReads entry={entry} />
    </div>
  );
}

/** Shows what will be sent, but only where that differs from what the field seems to hold. */
function HowItReads({ entry }: { entry: Typed }) {
  if (entry.kind === "number") {
    const reading = readingOf(entry);
    return "json" in reading && reading.json !== entry.text && <small>Read as {reading.json}</small>;
  }
  return (
    reveal(entry.text, "\n\r\t").some((piece) => piece.hidden) && (
      <small>
        With its invisible characters: <Revealed text={entry.text} allowed={"\n\r\t"} />
      </small>
    )
  );
}
