import { optionsOf, SelectField } from "../../kit/Field";
import { Section } from "../../kit/Section";
import { asMoney, withCurrency, writeAmount } from "./amount";
import { ExpressionPicker } from "./ExpressionPicker";
import type { RulesEditing } from "./editing";
import { withAmount } from "./edits";
import { amountFields, currencyFields, guessAmount } from "./guesses";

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
              change(withAmount(draft, writeAmount(unit.argument, event.target.value === "cents", amount.currency)))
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
    </Section>
  );
}
