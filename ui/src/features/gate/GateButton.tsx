import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { backend } from "../../backend/methods";
import { readEntry } from "../../backend/queries";
import type { ToolEntry, ToolRow } from "../../backend/types";
import { Button } from "../../kit/Button";
import { Dialog } from "../../kit/Dialog";
import { DenyChoice } from "./DenyChoice";
import { GateChoice } from "./GateChoice";
import { GATES, gateOf } from "./gates";
import { ruleFields } from "./rule";

type Props = { tool: ToolRow; server?: string };

type Wanted = Pick<ToolRow, "approval" | "deny">;

async function saveGate({ tool, server }: Props, { approval, deny }: Wanted) {
  const entry = await readEntry("tool", tool.name);
  const saveEntry = (keys: Partial<ToolEntry>) =>
    backend.saveEntry(tool.name, { type: "tool", entry: { ...entry, ...keys } }, false, {});
  if (!server || tool.remote_name === null) return saveEntry({ approval, deny });

  // The engine uses the stricter of a tool's own entry and its server's `approvals`, so both are changed.
  if (deny !== entry.deny || entry.approval !== null) await saveEntry({ approval: entry.approval && approval, deny });
  const ofServer = await readEntry("server", server);
  const approvals = { ...ofServer.approvals, [tool.remote_name]: approval };
  return backend.saveEntry(server, { type: "server", entry: { ...ofServer, approvals } }, false, {});
}

export function GateButton(props: Props) {
  const { name, approval, deny, schema } = props.tool;
  const [wanted, setWanted] = useState<Wanted | null>(null);
  const gate = gateOf(approval);
  const words = {
    always: GATES.always.word,
    when: "Asks by a rule",
    flagged: "Asks if flagged",
    never: GATES.never.word,
  };
  return (
    <>
      <Button
        className="gate-button"
        icon={GATES[gate].icon}
        title={`Change the gate of ${name}`}
        data-gate={gate}
        onClick={() => setWanted({ approval, deny })}
      >
        {words[gate]}
        <ChevronDown className="push" />
      </Button>
      {wanted && (
        <Dialog
          title={`The gate of ${name}`}
          description="It holds for every agent, from its next step."
          confirm="Save gate"
          onSubmit={() => saveGate(props, wanted)}
          onClose={() => setWanted(null)}
        >
          <GateChoice
            approval={wanted.approval}
            fields={ruleFields(schema)}
            onChange={(approval) => setWanted({ ...wanted, approval })}
          />
          <DenyChoice
            deny={wanted.deny}
            fields={ruleFields(schema)}
            onChange={(deny) => setWanted({ ...wanted, deny })}
          />
        </Dialog>
      )}
    </>
  );
}
