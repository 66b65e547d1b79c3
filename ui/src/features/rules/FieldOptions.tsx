import { reveal } from "../../kit/text/reveal";
import { factOf, type RuleField } from "./fields";
import { labelOf } from "./words";

/** An option can hold no markup, so an invisible character is shown as its code point. */
export const plainText = (text: string) =>
  reveal(text)
    .map((piece) => piece.text)
    .join("");

type Props = { fields: RuleField[]; celOf?: (field: RuleField) => string };

/** Lists fields as the options of a select, grouped by the call or the fact that has them. */
export function FieldOptions({ fields, celOf = (field) => field.id }: Props) {
  return [...new Set(fields.map(factOf))].map((fact) => (
    <optgroup key={fact ?? ""} label={fact === null ? "The call" : `The fact ${fact}`}>
      {fields
        .filter((it) => factOf(it) === fact)
        .map((it) => (
          <option key={it.id} value={celOf(it)}>
            {plainText(labelOf(it.path))}
          </option>
        ))}
    </optgroup>
  ));
}
