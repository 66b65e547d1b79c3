import { useState } from "react";
import { useCatalog } from "../../backend/queries";
import type { ApprovalMode } from "../../backend/types";
import { Input } from "../../kit/Field";
import { Section } from "../../kit/Section";
import type { Editing } from "../config/useEditor";
import { GateChoice } from "../gate/GateChoice";
import { GATES, gateOf } from "../gate/gates";
import { RulesButton } from "../gate/RulesButton";

type Props = Editing<{ approval: ApprovalMode | null }>;
type Gate = keyof typeof GATES;

const { when: _when, ...WITHOUT_RULE } = GATES;

/** A new tool gets its first gate here. From then on, its gate is set with its other rules, on their page. */
export function ToolGate({ name, isNew, draft, change }: Props & { name: string; isNew: boolean }) {
  const saved = useCatalog().data?.tools.find((it) => it.name === name);
  if (!isNew) {
    const hint = "When a person is asked, and its checks, limits, amount and title.";
    return <Section title="Rules" hint={hint} actions={saved && <RulesButton tool={saved} />} />;
  }
  return (
    <Section title="Gate" hint="Once the tool is saved, you can give it rules, such as to ask only above $20.">
      <GateChoice<Gate>
        choices={WITHOUT_RULE}
        chosen={gateOf(draft.approval ?? "always")}
        onChoose={(gate) => change({ approval: GATES[gate].approval })}
      />
    </Section>
  );
}

export function ServerGate({ draft: { approval }, change }: Props) {
  // The choice is state of its own. If it were derived, a rule that begins with "false" would vanish as it is typed.
  const [chosen, setChosen] = useState(gateOf(approval ?? "always"));
  function choose(gate: Gate) {
    setChosen(gate);
    change({ approval: GATES[gate].approval });
  }
  return (
    <Section title="Gate" hint="For each of its tools that has no gate of its own, also those that it adds later.">
      <GateChoice choices={GATES} chosen={chosen} onChoose={choose}>
        {chosen === "when" && approval && typeof approval !== "string" && (
          <Input
            aria-label="Ask when: CEL"
            className="code-input"
            placeholder="args.amount > 20"
            value={approval.when}
            onChange={(event) => change({ approval: { when: event.target.value } })}
          />
        )}
      </GateChoice>
    </Section>
  );
}
