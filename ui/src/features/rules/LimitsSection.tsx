import { Plus } from "lucide-react";
import { useState } from "react";
import type { LimitEntry } from "../../backend/types";
import { Button } from "../../kit/Button";
import { optionsOf, SelectField } from "../../kit/Field";
import { Section } from "../../kit/Section";
import { sumsAmount, writeWorth } from "./amount";
import { ExpressionPicker } from "./ExpressionPicker";
import type { RulesEditing } from "./editing";
import { changedLimit, maxOf, newLimit } from "./edits";
import { isSingle } from "./fields";
import { amountFields } from "./guesses";
import { NumberInput } from "./NumberInput";
import { RuleRow } from "./RuleRow";
import { PERIODS } from "./words";

export const MAX_LIMITS = 16;

export function LimitsSection({ rules }: { rules: RulesEditing }) {
  const { draft, change, unit, resultOf } = rules;
  const { limits } = draft;
  // The gate adds and removes a limit too, which moves the others. So a row is open only while their number is the same.
  const [opened, setOpened] = useState<{ at: number; of: number } | null>(null);
  const open = opened?.of === limits.length ? opened : null;

  function add() {
    setOpened({ at: limits.length, of: limits.length + 1 });
    change({ limits: [...limits, newLimit({ within: "1d" }, unit)] });
  }

  function row(limit: LimitEntry, at: number) {
    const edit = (keys: Partial<LimitEntry>) => change({ limits: limits.with(at, changedLimit(limit, keys, unit)) });
    return (
      <RuleRow
        key={at}
        name={`limit ${at + 1}`}
        rule={limit}
        result={resultOf(limit)}
        isOpen={open?.at === at}
        onToggle={() => setOpened(open?.at === at ? null : { at, of: limits.length })}
        onChange={edit}
        onRemove={() => {
          setOpened(null);
          change({ limits: limits.toSpliced(at, 1) });
        }}
      >
        <LimitFields rules={rules} limit={limit} onChange={edit} />
      </RuleRow>
    );
  }

  return (
    <Section
      title="Limits"
      hint="Totals over all chats."
      actions={
        <Button icon={Plus} disabled={limits.length >= MAX_LIMITS} onClick={add}>
          Add a limit
        </Button>
      }
    >
      {limits.length > 0 && <ul className="long-list plain-list">{limits.map(row)}</ul>}
    </Section>
  );
}

type FieldsProps = {
  rules: RulesEditing;
  limit: LimitEntry;
  onChange: (keys: Partial<LimitEntry>) => void;
};

function LimitFields({ rules: { fields, unit, currency }, limit, onChange }: FieldsProps) {
  const { sum, per, within, max } = limit;
  const money = sumsAmount(sum, unit) ? unit : null;
  const isBlank = Number.isNaN(max);
  return (
    <>
      <div className="rule-grid">
        <NumberInput
          label="At most"
          autoFocus={isBlank}
          whole={sum === null}
          unit={money}
          currency={currency}
          value={isBlank ? null : String(max)}
          onChange={(value) => onChange({ max: maxOf(value) })}
        />
        <ExpressionPicker
          label="Of"
          none="Calls"
          fields={amountFields(fields)}
          celOf={(it) => (it.id === unit?.argument ? writeWorth(unit) : it.id)}
          cel={sum}
          onChange={(sum) => onChange({ sum })}
        />
        <ExpressionPicker
          label="For each"
          none="All calls together"
          fields={fields.filter(isSingle)}
          cel={per}
          onChange={(per) => onChange({ per })}
        />
        <SelectField
          label="Within"
          value={within ?? ""}
          onChange={(event) => onChange({ within: event.target.value || null })}
        >
          {optionsOf({ ...(within && { [within]: within }), ...PERIODS, "": "all time" })}
        </SelectField>
      </div>
      {money?.currencyOfCall && per === null && (
        <p className="muted">Amounts in different currencies are added up as they are. They are not converted.</p>
      )}
    </>
  );
}
