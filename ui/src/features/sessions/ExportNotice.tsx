import { X } from "lucide-react";
import { create } from "zustand";
import { toApiError } from "../../backend/apiError";
import { backend } from "../../backend/methods";
import type { ApiError, SessionFormat, SessionSummary } from "../../backend/types";
import { IconButton } from "../../kit/Button";
import { Callout, ErrorCallout } from "../../kit/Callout";
import { CopyButton } from "../../kit/CopyButton";

type Ending = { path: string } | { error: ApiError };

const useLastExport = create<(Ending & { title: string }) | null>(() => null);

const forget = () => useLastExport.setState(null, true);

export async function exportSession({ id, title }: SessionSummary, format: SessionFormat) {
  forget();
  const ending = await backend.saveSession(id, format).catch((thrown) => ({ error: toApiError(thrown) }));
  useLastExport.setState({ title, ...ending }, true);
}

/** Says where the last export of a chat was saved, since its menu has closed by then. */
export function ExportNotice() {
  const last = useLastExport();
  if (!last) return null;
  const dismiss = <IconButton label="Dismiss" icon={X} onClick={forget} />;
  if ("error" in last) return <ErrorCallout error={last.error} title="Nothing was exported" actions={dismiss} />;
  const actions = (
    <>
      <CopyButton text={last.path} label="Copy the path" />
      {dismiss}
    </>
  );
  return (
    <Callout tone="good" title={`Exported “${last.title}”`} actions={actions}>
      <code>{last.path}</code>
    </Callout>
  );
}
