import { useState } from "react";
import { backend } from "../../backend/methods";
import type { ToolCheck } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Button } from "../../kit/Button";
import { Callout, ErrorCallout } from "../../kit/Callout";

export function ToolCallingCheck({ provider, model }: { provider: string; model: string }) {
  const [result, setResult] = useState<ToolCheck | null>(null);
  const { run, busy, error } = useAction();

  async function check() {
    setResult(null);
    setResult(await backend.checkToolCalling(provider, model));
  }

  return (
    <>
      <div className="row">
        <Button busy={busy} onClick={() => run(check)}>
          Check tool calling
        </Button>
        <span className="muted">Sends this model one short request. No tool runs.</span>
      </div>
      <ErrorCallout error={error} title="The check could not be made" />
      {result && (
        <Callout
          tone={result.can_call_tools ? "good" : "warn"}
          title={result.can_call_tools ? "This model can call tools" : "This model did not call the tool"}
        >
          {result.explanation}
        </Callout>
      )}
    </>
  );
}
