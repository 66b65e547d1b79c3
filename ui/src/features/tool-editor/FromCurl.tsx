import { useState } from "react";
import { backend } from "../../backend/methods";
import type { ToolFromCurl } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Button } from "../../kit/Button";
import { ErrorCallout } from "../../kit/Callout";
import { CodeField } from "../../kit/Field";
import { PageBody, TitleBar } from "../../kit/Page";
import { Section } from "../../kit/Section";
import { openTools } from "../navigation/navigation";
import { ToolForm } from "./ToolEditor";

const EXAMPLE = `curl https://shop.example/refunds \\
  -H "Authorization: Bearer …" \\
  --json '{"order_id": "4471", "amount": 49.99}'`;

export function FromCurl() {
  const [command, setCommand] = useState("");
  const [pasted, setPasted] = useState<ToolFromCurl | null>(null);
  const { run, busy, error } = useAction();

  if (pasted)
    return (
      <ToolForm
        start={{ name: pasted.name, draft: pasted.tool, isNew: true, secrets: pasted.secrets }}
        pasted={pasted}
      />
    );
  return (
    <>
      <TitleBar title="New tool" onBack={openTools} />
      <PageBody>
        <Section
          title="Paste a curl command"
          hint="From an API's documentation, or a browser's “Copy as cURL”. It is read, not run."
        >
          <CodeField
            label="curl command"
            rows={8}
            autoFocus
            placeholder={EXAMPLE}
            hint="Its values become fields, and its keys go to the keychain."
            value={command}
            onChange={(event) => setCommand(event.target.value)}
          />
          <ErrorCallout error={error} title="This could not be read" />
          <Button
            look="primary"
            busy={busy}
            disabled={!command.trim()}
            onClick={() => run(async () => setPasted(await backend.toolFromCurl(command)))}
          >
            Continue
          </Button>
        </Section>
      </PageBody>
    </>
  );
}
