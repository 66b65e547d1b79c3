import { type Ref, useState } from "react";
import { FieldError, TextField } from "../../kit/Field";
import { readNumber } from "../../kit/text/typedNumber";
import { asMoney, toMain, toStored, type Unit } from "./amount";

type Props = {
  label: string;
  /** This is the number as the rule has it, as JSON text. */
  value: string | null;
  /** With a unit, the number is money, and is typed in the currency's main unit. */
  unit: Unit | null;
  /** This currency is shown if the unit has none. */
  currency: string | null;
  whole?: boolean;
  /** The number may be negative. */
  signed?: boolean;
  autoFocus?: boolean;
  ref?: Ref<HTMLInputElement>;
  /** This gets null while the text is empty or not valid. */
  onChange: (value: string | null) => void;
};

function read(text: string, { unit, whole, signed }: Props) {
  const bare = unit ? text.replace(/^\s*([-−]?)\p{Sc}|\p{Sc}\s*$/u, "$1") : text;
  if (!signed && /^\s*[-−]/.test(bare)) return { error: "It cannot be negative." };
  const reading = readNumber(bare);
  if ("error" in reading) return reading;
  return whole && !/^\d+$/.test(reading.json) ? { error: "It must be a whole number." } : reading;
}

/** A text that is no number takes the number out of the rule, which keeps the page from saving. */
export function NumberInput(props: Props) {
  const { label, value, unit, currency, autoFocus, ref, onChange } = props;
  const [typed, setTyped] = useState<{ text: string; main: string | null } | null>(null);
  const main = value === null ? null : toMain(value, unit);
  // What was typed is dropped once the number has been changed elsewhere on the page.
  const isCurrent = typed && Object.is(Number(typed.main ?? Number.NaN), Number(main ?? Number.NaN));
  const text = isCurrent ? typed.text : (main ?? "");
  const reading = read(text, props);
  const error = (isCurrent || value === null) && "error" in reading && reading.error;

  function type(text: string) {
    const next = read(text, props);
    const main = "json" in next ? next.json : null;
    setTyped({ text, main });
    onChange(main && toStored(main, unit));
  }

  const money = unit && value !== null && asMoney(value, { ...unit, currency: unit.currency ?? currency });
  return (
    <div className="field number-input" data-empty={text === ""}>
      <TextField
        ref={ref}
        label={label}
        inputMode="decimal"
        autoFocus={autoFocus}
        aria-invalid={!!error}
        hint={!error && money && `${value} = ${money}`}
        value={text}
        onChange={(event) => type(event.target.value)}
      />
      <FieldError>{error}</FieldError>
    </div>
  );
}
