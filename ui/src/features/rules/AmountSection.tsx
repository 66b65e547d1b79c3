import { Callout } from "../../kit/Callout";
import { optionsOf, SelectField } from "../../kit/Field";
import { Section } from "../../kit/Section";
import { asMoney, type Unit, withCurrency, writeAmount, writeWorth } from "./amount";
import { ExpressionPicker } from "./ExpressionPicker";
import type { RulesEditing } from "./editing";
import { isArgument, isOptional, isSingle } from "./fields";
import { amountFields, currencyFields, guessAmount } from "./guesses";
import { readPath } from "./path";
import { hasFixedNumbers, withAmount } from "./withAmount";

const COMMON = ["USD", "EUR", "GBP"];
const CURRENCIES = [...new Set([...COMMON, ...Intl.supportedValuesOf("currency")])];

export function AmountSection({ rules }: { rules: RulesEditing }) {
  const { draft, change, fields, unit, currency } = rules;
  const { amount } = draft;
  const example = fields.find((it) => it.id === unit?.argument)?.values[0];

  function pick(cel: string | null) {
    const field = amountFields(fields).find((it) => it.id === cel);
    const guess = field ? guessAmount(field, rules) : cel === null ? null : { value: cel, currency: null };
    change(withAmount(draft, guess && withCurrency(guess, amount?.currency ?? guess.currency)));
  }

  return (
    <Section title="Amount" hint="What a call is worth, on its card and in the ledger.">
      <div className="rule-grid" data-thirds={!!unit}>
        <ExpressionPicker
          label="Argument"
          none="No amount"
          fields={amountFields(fields)}
          cel={unit?.argument ?? amount?.value ?? null}
          onChange={pick}
        />
        {amount && unit && (
          <SelectField
            label="Unit"
            hint={example && `${example} = ${asMoney(example, { ...unit, currency: unit.currency ?? currency })}`}
            value={unit.inCents ? "cents" : "main"}
            onChange={(event) =>
              change(withAmount(draft, writeAmount(writeWorth(unit), event.target.value === "cents", amount.currency)))
            }
          >
            {optionsOf({ cents: "Cents", main: "Main unit" })}
          </SelectField>
        )}
        {amount && (
          <ExpressionPicker
            label="Currency"
            none="None"
            fields={currencyFields(fields)}
            constants={CURRENCIES}
            cel={amount.currency}
            onChange={(currency) => change(withAmount(draft, withCurrency(amount, currency)))}
          />
        )}
      </div>
      {unit && <Fallback rules={rules} unit={unit} />}
      {unit && hasFixedNumbers(draft, unit) && (
        <p className="muted">A rule that is written in CEL keeps its numbers if you change the unit.</p>
      )}
    </Section>
  );
}

function Fallback({ rules: { draft, change, fields, parameters }, unit }: { rules: RulesEditing; unit: Unit }) {
  const path = readPath(unit.argument);
  if (!unit.fallback && !(path && isOptional(path, parameters))) return null;
  const numbers = fields.filter((it) => !isArgument(it) && isSingle(it) && it.type === "number");

  function pick(fallback: string | null) {
    const worth = writeWorth({ argument: unit.argument, fallback: fallback ?? undefined });
    change(withAmount(draft, writeAmount(worth, unit.inCents, draft.amount?.currency ?? null)));
  }

  return (
    <>
      <ExpressionPicker
        label="If it is left out, use"
        hint={unit.fallback && "The card, “Ask above” and the limits all use this. It must be in the same unit."}
        none="Nothing"
        fields={numbers}
        cel={unit.fallback ?? null}
        onChange={pick}
      />
      {!unit.fallback && (
        <Callout tone="warn">
          The amount is optional. A call without it has no amount, so a rule on the amount asks a person. Once such a
          call has run, a limit's total is unknown, and later calls ask too.
          {numbers.length === 0 && " Add a lookup, and pick the field that stands in for it."}
        </Callout>
      )}
    </>
  );
}
