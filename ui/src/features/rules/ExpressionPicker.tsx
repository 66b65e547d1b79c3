import { useState } from "react";
import { Input, SelectField } from "../../kit/Field";
import { FieldOptions, plainText } from "./FieldOptions";
import type { RuleField } from "./fields";
import { quote, readPath, unquote } from "./path";
import { labelOf } from "./words";

type Props = {
  label: string;
  hint?: string;
  /** These are the words for having no expression. */
  none: string;
  fields: RuleField[];
  celOf?: (field: RuleField) => string;
  /** These choices follow the fields, and are stored as they are shown. */
  constants?: string[];
  /** A fixed text may be typed in place of a field. */
  takesText?: boolean;
  cel: string | null;
  onChange: (cel: string | null) => void;
};

// Neither can be the text of a path or of a constant.
const CEL = " cel";
const TEXT = " text";

/** Picks one value for a rule. An expression that is none of the choices is shown, and edited, as CEL. */
export function ExpressionPicker(props: Props) {
  const { label, hint, none, fields, celOf = (it) => it.id, constants = [], takesText, cel, onChange } = props;
  const [wantsCel, setWantsCel] = useState(false);
  const isOffered = cel === null || constants.includes(cel) || fields.some((it) => celOf(it) === cel);
  const path = isOffered ? null : readPath(cel);
  const text = takesText && cel !== null ? unquote(cel) : null;
  const isCel = wantsCel || (!isOffered && !path && text === null);

  function pick(value: string) {
    setWantsCel(value === CEL);
    if (value !== CEL) onChange(value === TEXT ? quote("") : value || null);
  }

  return (
    <div className="field">
      <SelectField
        label={label}
        hint={hint}
        value={isCel ? CEL : text === null ? (cel ?? "") : TEXT}
        onChange={(event) => pick(event.target.value)}
      >
        <option value="">{none}</option>
        {path && <option value={cel ?? ""}>{plainText(labelOf(path))}</option>}
        <FieldOptions fields={fields} celOf={celOf} />
        {constants.map((it) => (
          <option key={it}>{it}</option>
        ))}
        {takesText && <option value={TEXT}>A fixed text…</option>}
        <option value={CEL}>Write it in CEL…</option>
      </SelectField>
      {isCel && (
        <Input
          aria-label={`${label}: CEL`}
          className="code-input"
          value={cel ?? ""}
          onChange={(event) => {
            setWantsCel(true);
            onChange(event.target.value || null);
          }}
        />
      )}
      {!isCel && text !== null && (
        <Input aria-label={`${label}: text`} value={text} onChange={(event) => onChange(quote(event.target.value))} />
      )}
    </div>
  );
}
