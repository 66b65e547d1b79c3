import type { AgentMemory } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Button } from "../../kit/Button";
import { Callout, ErrorCallout } from "../../kit/Callout";
import { readableName } from "../../kit/text/format";
import { giveTools } from "../config/giveTools";

/** Says why an agent cannot use its memory, if it cannot. */
export function MissingTools({ agent, is_in_config, can_remember, can_recall }: AgentMemory) {
  const { run, busy, error } = useAction();
  const name = readableName(agent);
  if (!is_in_config) {
    return <Callout title={`${name} is no longer in the config`}>What it kept can still be read and deleted.</Callout>;
  }

  const missing = [!can_remember && "remember", !can_recall && "recall"].filter((tool) => tool !== false);
  if (missing.length === 0) return null;
  const give = (
    <Button busy={busy} onClick={() => run(() => giveTools(agent, missing))}>
      {missing.length === 1 ? "Give it the tool" : "Give it the tools"}
    </Button>
  );
  return (
    <>
      <Callout tone={can_recall ? "neutral" : "accent"} title={`${name} cannot ${missing.join(" or ")}`} actions={give}>
        {can_recall ? "It finds what you add here, and keeps nothing by itself." : "It cannot read what is kept here."}
      </Callout>
      <ErrorCallout error={error} title="The agent was not changed" />
    </>
  );
}
