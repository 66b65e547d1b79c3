import { ChevronDown, CircleCheck, CircleDashed, CircleQuestionMark, CircleX, Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import type { CheckEntry, CheckResult, LimitEntry, Otherwise } from "../../backend/types";
import { Badge } from "../../kit/Badge";
import { IconButton } from "../../kit/Button";
import { FieldError, optionsOf, SelectField, TextField } from "../../kit/Field";
import { Revealed } from "../../kit/text/Revealed";
import { problemOf } from "./problems";

type Shared = { says: string; otherwise: Otherwise | null };

type Props = {
  /** This names the row, as in "check 2". */
  name: string;
  rule: CheckEntry | LimitEntry;
  result: CheckResult | undefined;
  isOpen: boolean;
  onToggle: () => void;
  onChange: (keys: Partial<Shared>) => void;
  onRemove: () => void;
  children: ReactNode;
};

function lookOf(result: CheckResult | undefined) {
  if (!result) return { Icon: CircleDashed, tone: "neutral", words: "Not tried" };
  if (result.holds === null)
    return { Icon: CircleQuestionMark, tone: "warn", words: "Cannot be judged on this call, so it asks" };
  if (result.holds) return { Icon: CircleCheck, tone: "good", words: "Holds on this call" };
  return { Icon: CircleX, tone: "bad", words: "Fails on this call" };
}

/** Shows a check or a limit as its sentence, with how the example call fares. It opens to be edited. */
export function RuleRow({ name, rule, result, isOpen, onToggle, onChange, onRemove, children }: Props) {
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isOpen) row.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);

  const problem = problemOf(rule);
  const { Icon, tone, words } = lookOf(problem ? undefined : result);
  return (
    <li ref={row} className="rule-row" data-tone={tone}>
      <div className="row">
        <button type="button" className="rule-summary" title={`Edit ${name}`} aria-expanded={isOpen} onClick={onToggle}>
          <Icon className="rule-result" />
          <span className="list-text">
            <span>{rule.says ? <Revealed text={rule.says} /> : <i className="muted">Not finished</i>}</span>
            {result && !problem && (
              <small>
                {`${words}. `}
                <Revealed text={result.why} />
              </small>
            )}
          </span>
          {rule.otherwise === "deny" && <Badge>Refuses</Badge>}
          <ChevronDown className="rule-arrow" />
        </button>
        <IconButton label={`Remove ${name}`} icon={Trash2} onClick={onRemove} />
      </div>
      <FieldError>{!isOpen && problem && `This rule ${problem}`}</FieldError>
      {isOpen && (
        <div className="rule-form stack">
          {children}
          <TextField
            label="Sentence"
            hint="Whoever approves a call reads this."
            spellCheck
            value={rule.says}
            onChange={(event) => onChange({ says: event.target.value })}
          />
          <div className="rule-grid">
            <SelectField
              label="If it fails"
              value={rule.otherwise ?? "ask"}
              onChange={(event) => onChange({ otherwise: event.target.value === "deny" ? "deny" : null })}
            >
              {optionsOf({ ask: "Ask a person", deny: "Refuse the call" })}
            </SelectField>
          </div>
        </div>
      )}
    </li>
  );
}
