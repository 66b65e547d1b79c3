import { Fragment, useId, useState } from "react";
import type { ApprovalMode } from "../../backend/types";
import { Option } from "../../kit/Field";
import { GATES, gateOf } from "./gates";
import { RuleEditor } from "./RuleEditor";
import type { RuleField } from "./rule";

type Props = { approval: ApprovalMode; fields: RuleField[]; onChange: (approval: ApprovalMode) => void };

export function GateChoice({ approval, fields, onChange }: Props) {
  const group = useId();
  // The choice is state of its own. If it were derived, a rule that begins with "false" would vanish as it is typed.
  const [chosen, setChosen] = useState<string>(gateOf(approval));
  return (
    <fieldset className="stack" aria-label="When to ask">
      {Object.entries(GATES).map(([gate, it]) => (
        <Fragment key={gate}>
          <Option
            type="radio"
            name={group}
            label={it.word}
            hint={it.hint}
            checked={gate === chosen}
            onChange={() => {
              setChosen(gate);
              onChange(it.approval);
            }}
          />
          {gate === "when" && chosen === "when" && typeof approval !== "string" && (
            <RuleEditor label="Ask when" fields={fields} cel={approval.when} onChange={(when) => onChange({ when })} />
          )}
        </Fragment>
      ))}
    </fieldset>
  );
}
