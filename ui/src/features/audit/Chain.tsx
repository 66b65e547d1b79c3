import { ShieldCheck } from "lucide-react";
import { type FormEvent, useState } from "react";
import { backend } from "../../backend/methods";
import type { AuditCheck } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Button } from "../../kit/Button";
import { Callout, ErrorCallout } from "../../kit/Callout";
import { CopyButton } from "../../kit/CopyButton";
import { Input } from "../../kit/Field";
import { plural } from "../../kit/text/format";

type Verdict = AuditCheck & { againstKept: boolean };

/**
 * Shows the newest hash, and verifies the chain. An empty log can be verified too, since someone may have emptied it.
 */
export function Chain({ newestHash }: { newestHash: string | null }) {
  const [kept, setKept] = useState("");
  const [verdict, setVerdict] = useState<Verdict | null>(null);
  const { run, busy, error } = useAction();

  function verify(event: FormEvent) {
    event.preventDefault();
    const hash = kept.trim() || null;
    setVerdict(null);
    run(async () => setVerdict({ ...(await backend.verifyAudit(hash)), againstKept: hash !== null }));
  }

  function type(text: string) {
    setKept(text);
    setVerdict(null);
  }

  return (
    <section className="chain card stack" aria-label="Hash chain">
      <div>
        <div className="row">
          <strong>Newest hash</strong>
          <code className="truncate">{newestHash ?? "none yet"}</code>
          {newestHash && <CopyButton text={newestHash} label="Copy the newest hash" />}
        </div>
        <p className="muted">Only a copy of this hash, kept elsewhere, proves that the log was not rewritten whole.</p>
      </div>
      <form className="row" onSubmit={verify}>
        <Input
          aria-label="A hash that you kept"
          placeholder="A hash that you kept (optional)"
          pattern="\s*[0-9a-fA-F]{64}\s*"
          title="A hash has 64 digits and letters from a to f."
          value={kept}
          onChange={(event) => type(event.target.value)}
        />
        <Button type="submit" icon={ShieldCheck} busy={busy}>
          Verify
        </Button>
      </form>
      <ErrorCallout error={error} title="The log could not be checked" />
      {verdict && <VerdictCallout {...verdict} />}
    </section>
  );
}

function VerdictCallout({ ok, entries, problem, againstKept }: Verdict) {
  if (!ok) {
    return (
      <Callout tone="bad" title="The log failed its check">
        {problem}
      </Callout>
    );
  }
  return (
    <Callout tone="good" title={`The chain holds: ${plural(entries, "entry", "entries")} checked`}>
      {againstKept
        ? "Your hash is part of it, so nothing up to that entry was cut off or rewritten."
        : "Without a hash that you kept, this cannot show that the log was not rewritten whole."}
    </Callout>
  );
}
