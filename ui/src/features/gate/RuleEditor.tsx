import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { toApiError } from "../../backend/apiError";
import { backend } from "../../backend/methods";
import { FieldError, Input, optionsOf, Select, TextField } from "../../kit/Field";
import { Fold } from "../../kit/Fold";
import { OPERATORS, type Rule, type RuleField, readRule, writeRule } from "./rule";
import "./rule-editor.css";

type Props = { label: string; fields: RuleField[]; cel: string; onChange: (cel: string) => void };

const NO_RULE: Rule = { field: "", operator: "", value: "" };

export function RuleEditor({ label, fields, cel, onChange }: Props) {
  const readable = cel === "" ? NO_RULE : readRule(cel, fields);
  const [raw, setRaw] = useState(readable === null);
  const testable = fields.filter((it) => it.type !== "other");
  const buildable = readable !== null && testable.length > 0;
  const built = buildable && !raw;
  return (
    <fieldset className="rule-editor stack" aria-label={label}>
      {built ? (
        <Builder label={label} fields={testable} first={readable} onChange={onChange} />
      ) : (
        <Input
          aria-label={`${label}: CEL`}
          className="code-input"
          placeholder="args.amount > 20"
          value={cel}
          onChange={(event) => {
            setRaw(true);
            onChange(event.target.value);
          }}
        />
      )}
      <p className="row muted">
        {built ? (
          <code className="truncate">{cel}</code>
        ) : (
          <span>
            A CEL expression over <code>args</code>.
          </span>
        )}
        {buildable && (
          <button type="button" className="text-link push" onClick={() => setRaw(!raw)}>
            {raw ? "Use the builder" : "Write it in CEL"}
          </button>
        )}
      </p>
      {cel && (
        <Fold summary="Try the rule">
          <RuleTester cel={cel} />
        </Fold>
      )}
    </fieldset>
  );
}

function Builder({ label, fields, first, onChange }: Omit<Props, "cel"> & { first: Rule }) {
  const [rule, setRule] = useState(first);
  const typeOf = (name: string) => fields.find((it) => it.name === name)?.type;
  const type = typeOf(rule.field);
  const written = type && writeRule(rule, type);

  function change(keys: Partial<Rule>) {
    const next = { ...rule, ...keys };
    const nextType = typeOf(next.field);
    const operators = Object.keys(nextType ? OPERATORS[nextType] : {});
    if (!operators.includes(next.operator)) next.operator = operators[0] ?? "";
    setRule(next);
    const result = nextType && writeRule(next, nextType);
    // A half-written rule becomes an empty one, which the engine refuses. Otherwise Save would keep the previous rule.
    onChange(result && "cel" in result ? result.cel : "");
  }

  return (
    <>
      <div className="rule-parts">
        <Select
          aria-label={`${label}: field`}
          value={rule.field}
          onChange={(event) => change({ field: event.target.value })}
        >
          {optionsOf({ "": "Choose a field", ...Object.fromEntries(fields.map(({ name }) => [name, name])) })}
        </Select>
        {type && (
          <Select
            aria-label={`${label}: test`}
            value={rule.operator}
            onChange={(event) => change({ operator: event.target.value })}
          >
            {optionsOf(OPERATORS[type])}
          </Select>
        )}
        {type && type !== "flag" && (
          <Input
            aria-label={`${label}: value`}
            placeholder="Value"
            value={rule.value}
            onChange={(event) => change({ value: event.target.value })}
          />
        )}
      </div>
      <FieldError>{rule.value && written && "error" in written && written.error}</FieldError>
    </>
  );
}

function RuleTester({ cel }: { cel: string }) {
  const [example, setExample] = useState("");
  const { data, error } = useQuery({
    queryKey: ["rule", cel, example],
    queryFn: () => backend.tryRule(cel, example),
    enabled: example !== "",
    gcTime: 0,
  });
  const verdict = data === undefined ? "As JSON. Nothing runs." : `The rule is ${data} for these.`;
  return (
    <TextField
      label="Example arguments"
      className="code-input"
      placeholder='{"amount": 25}'
      hint={error ? toApiError(error).message : verdict}
      value={example}
      onChange={(event) => setExample(event.target.value)}
    />
  );
}
