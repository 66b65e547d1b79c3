import { useState } from "react";
import { CodeField, Option, SelectField, TextField } from "../../kit/Field";
import {
  aCondition,
  type Condition,
  type Operand,
  readCondition,
  TESTS,
  type TestName,
  testsFor,
  writeCondition,
} from "./condition";
import type { RulesEditing } from "./editing";
import { FieldOptions, plainText } from "./FieldOptions";
import { fieldAt, isOptional, isSingle, type RuleField } from "./fields";
import { NumberInput } from "./NumberInput";
import { type Path, writePath } from "./path";
import { labelOf } from "./words";

type Props = { label: string; rules: RulesEditing; cel: string; onChange: (cel: string) => void };

/** Edits a check or a gate's rule by picking. One that the builder cannot read is edited as CEL. */
export function ConditionEditor({ label, rules, cel, onChange }: Props) {
  const [wantsCel, setWantsCel] = useState(false);
  // A condition that is not finished has no CEL, so it is held here.
  const [unfinished, setUnfinished] = useState<Condition | null>(null);
  const condition = cel === "" ? unfinished : readCondition(cel);
  const canBuild = cel === "" ? rules.fields.length > 0 : condition !== null;

  function build(next: Condition) {
    setUnfinished(next);
    onChange(writeCondition(next));
  }

  return (
    <fieldset className="condition stack" aria-label={label}>
      {canBuild && !wantsCel ? (
        <Builder rules={rules} condition={condition} onChange={build} />
      ) : (
        <CodeField
          label="CEL"
          rows={Math.min(2 + Math.floor(cel.length / 60), 8)}
          placeholder="args.amount > 20"
          hint="An expression over args, facts and now."
          value={cel}
          onChange={(event) => {
            setWantsCel(true);
            setUnfinished(null);
            onChange(event.target.value);
          }}
        />
      )}
      {canBuild && (
        <button type="button" className="text-link" onClick={() => setWantsCel(!wantsCel)}>
          {wantsCel ? "Use the builder" : "Write it in CEL"}
        </button>
      )}
    </fieldset>
  );
}

const typeAt = (fields: RuleField[], path: Path) => fieldAt(fields, path)?.type ?? "unknown";

function withOperand(condition: Condition, other: Operand | null, fields: RuleField[]): Condition {
  const types = other?.type === "field" ? [typeAt(fields, condition.field), typeAt(fields, other.path)] : [];
  return { ...condition, other, asText: types.includes("text") && types.includes("number") };
}

function withField(condition: Condition | null, { path, type }: RuleField, fields: RuleField[]): Condition {
  const first = type === "number" ? "moreThan" : type === "flag" ? "yes" : "is";
  const fresh = aCondition(path, condition && testsFor(type).includes(condition.test) ? condition.test : first);
  // A value that was typed for another field may be in another unit, so only a field is kept.
  const isKept = fresh.test === condition?.test && condition.other?.type === "field";
  return isKept ? withOperand(fresh, condition.other, fields) : fresh;
}

function withTest(condition: Condition, test: TestName): Condition {
  const isAlike = TESTS[test].needs === TESTS[condition.test].needs && writeCondition({ ...condition, test }) !== "";
  return isAlike ? { ...condition, test } : { ...condition, test, other: null, asText: false };
}

type BuilderProps = { rules: RulesEditing; onChange: (condition: Condition) => void };

function Builder({ rules, condition, onChange }: BuilderProps & { condition: Condition | null }) {
  const { fields, parameters } = rules;
  return (
    <>
      <div className="rule-grid">
        <PathSelect
          label="Field"
          none="Choose a field"
          fields={fields}
          path={condition?.field}
          onChange={(field) => field && onChange(withField(condition, field, fields))}
        />
        {condition && (
          <>
            <SelectField
              label="Test"
              value={condition.test}
              onChange={(event) => onChange(withTest(condition, event.target.value as TestName))}
            >
              {[...new Set([...testsFor(typeAt(fields, condition.field)), condition.test])].map((test) => (
                <option key={test} value={test}>
                  {TESTS[test].words}
                </option>
              ))}
            </SelectField>
            <OperandFields key={writePath(condition.field)} rules={rules} condition={condition} onChange={onChange} />
          </>
        )}
      </div>
      {condition && (isOptional(condition.field, parameters) || condition.orAbsent) && (
        <Option
          label="Also true if the call leaves it out"
          hint="Otherwise such a call asks a person."
          checked={condition.orAbsent}
          onChange={(event) => onChange({ ...condition, orAbsent: event.target.checked })}
        />
      )}
    </>
  );
}

function OperandFields({ rules, condition, onChange }: BuilderProps & { condition: Condition }) {
  const { fields, unit, currency } = rules;
  const { field, test, other } = condition;
  const { needs, types } = TESTS[test];
  const set = (next: Operand | null) => onChange(withOperand(condition, next, fields));
  const typed = other && other.type !== "field" ? other : null;
  const setNumber = (value: string | null) => set({ type: "number", value: value ?? "" });
  const number = { value: typed?.value || null, currency, onChange: setNumber };
  const money = unit?.argument === writePath(field) ? unit : null;
  if (needs === "nothing") return null;
  if (needs === "days") return <NumberInput label="Days" whole unit={null} {...number} />;

  const isNumber = typed ? typed.type === "number" : !types.includes("text") || typeAt(fields, field) === "number";
  const isComparable = (it: RuleField) =>
    isSingle(it) === (needs === "value") && testsFor(it.type).includes(test) && it.id !== writePath(field);
  return (
    <>
      <PathSelect
        label="Compared with"
        none={needs === "list" ? "Choose a list" : "A value that you type"}
        fields={fields.filter(isComparable)}
        path={other?.type === "field" ? other.path : undefined}
        onChange={(picked) => set(picked ? { type: "field", path: picked.path } : null)}
      />
      {needs === "value" &&
        other?.type !== "field" &&
        (isNumber ? (
          <NumberInput label="Value" unit={money} signed={!money} {...number} />
        ) : (
          <TextField
            label="Value"
            value={typed?.value ?? ""}
            onChange={(event) => set({ type: "text", value: event.target.value })}
          />
        ))}
    </>
  );
}

type SelectProps = {
  label: string;
  none: string;
  fields: RuleField[];
  path: Path | undefined;
  onChange: (field: RuleField | undefined) => void;
};

/** A path that the example call lacks is offered too, so that the select shows what the rule says. */
const PathSelect = ({ label, none, fields, path, onChange }: SelectProps) => (
  <SelectField
    label={label}
    value={path ? writePath(path) : ""}
    onChange={(event) => onChange(fields.find((it) => it.id === event.target.value))}
  >
    <option value="">{none}</option>
    {path && !fieldAt(fields, path) && <option value={writePath(path)}>{plainText(labelOf(path))}</option>}
    <FieldOptions fields={fields} />
  </SelectField>
);
