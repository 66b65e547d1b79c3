import { Download } from "lucide-react";
import { useState } from "react";
import { backend } from "../../backend/methods";
import type { AuditFilter, AuditFormat, Exported } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Button } from "../../kit/Button";
import { Callout, ErrorCallout } from "../../kit/Callout";
import { CopyButton } from "../../kit/CopyButton";
import { plural } from "../../kit/text/format";
import { isFiltered } from "./search";

const entries = (number: number) => plural(number, "entry", "entries");

/** Exports every entry that passes the filter, including those that are not loaded yet. */
export function Export({ filter, shown, more }: { filter: AuditFilter; shown: number; more: boolean }) {
  const [saved, setSaved] = useState<Exported | null>(null);
  const { run, error } = useAction();

  const button = (format: AuditFormat, name: string) => (
    <Button look="quiet" icon={Download} onClick={() => run(() => save(format))}>
      Export {name}
    </Button>
  );
  async function save(format: AuditFormat) {
    setSaved(null);
    setSaved(await backend.saveAudit(filter, format));
  }

  return (
    <>
      <div className="audit-export row">
        <span className="muted">{more ? `The newest ${entries(shown)}` : entries(shown)}</span>
        <span className="push" />
        {button("jsonl", "JSON Lines")}
        {button("csv", "CSV")}
      </div>
      <ErrorCallout error={error} title="Nothing was exported" />
      {saved && (
        <Callout
          tone="good"
          title={`Saved ${entries(saved.entries)}${isFiltered(filter) ? ", as filtered" : ""}`}
          actions={<CopyButton text={saved.path} label="Copy the path" />}
        >
          <code>{saved.path}</code>
        </Callout>
      )}
    </>
  );
}
