import { useState } from "react";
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
  autoFocus?: boolean;
  onChange: (value: string) => void;
};

function read(text: string, unit: Unit | null, whole?: boolean) {
  const reading = readNumber(unit ? text.replace(/^\s*\p{Sc}|\p{Sc}\s*$/u, "") : text);
  if ("error" in reading) return reading;
  if (whole && !/^\d+$/.test(reading.json)) return { error: "It must be a whole number." };
  return { json: toStored(reading.json, unit) };
}

/** A text that is no number leaves the rule as it was, and shows an error, which keeps the page from saving. */
export function NumberInput({ label, value, unit, currency, whole, autoFocus, onChange }: Props) {
  const [typed, setTyped] = useState<{ text: string; value: string | null; inCents?: boolean } | null>(null);
  // What was typed is dropped once the number or its unit has been changed elsewhere on the page.
  const isCurrent = typed && Number(typed.value) === Number(value) && typed.inCents === unit?.inCents;
  const text = isCurrent ? typed.text : value === null ? "" : toMain(value, unit);
  const reading = read(text, unit, whole);
  const error = (isCurrent || value === null) && "error" in reading && reading.error;

  function type(text: string) {
    const next = read(text, unit, whole);
    setTyped({ text, value: "json" in next ? next.json : value, inCents: unit?.inCents });
    if ("json" in next) onChange(next.json);
  }

  const money = unit && value !== null && asMoney(value, { ...unit, currency: unit.currency ?? currency });
  return (
    <div className="field number-input" data-empty={text === ""}>
      <TextField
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
