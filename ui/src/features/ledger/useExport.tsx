import { Download } from "lucide-react";
import { useState } from "react";
import { backend } from "../../backend/methods";
import type { Exported, LedgerFilter } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Button } from "../../kit/Button";
import { Callout, ErrorCallout } from "../../kit/Callout";
import { CopyButton } from "../../kit/CopyButton";
import { plural } from "../../kit/text/format";

/** Gives the button that exports all pages of the filtered ledger, and the notice of what came of it. */
export function useExport(filter: LedgerFilter, isEmpty: boolean) {
  const [saved, setSaved] = useState<(Exported & { filter: LedgerFilter }) | null>(null);
  const { run, busy, error } = useAction();

  async function save() {
    setSaved(null);
    setSaved({ ...(await backend.saveLedger(filter)), filter });
  }

  const button = (
    <Button className="push" icon={Download} busy={busy} disabled={isEmpty} onClick={() => run(save)}>
      Export CSV
    </Button>
  );
  const result = (
    <>
      <ErrorCallout error={error} title="Nothing was exported" />
      {saved?.filter === filter && (
        <Callout
          tone="good"
          title={`Saved ${plural(saved.entries, "row")}`}
          actions={<CopyButton text={saved.path} label="Copy the path" />}
        >
          <code>{saved.path}</code>
        </Callout>
      )}
    </>
  );
  return { button, result };
}
