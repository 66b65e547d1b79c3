import { toApiError } from "../../backend/apiError";
import { backend } from "../../backend/methods";
import type { ApiError, Restored } from "../../backend/types";
import { openSession } from "../navigation/navigation";

export type RestoreOutcome = { restored: Restored } | { error: ApiError };

const KEY = "restore-outcome";

/** The page reloads even if the restore fails, because the data may have been reopened and the cache would be stale. */
export async function restoreAndReload(file: string) {
  const outcome: RestoreOutcome = await backend.restoreBackup(file).then(
    (restored) => ({ restored }),
    (thrown) => ({ error: toApiError(thrown) }),
  );
  if ("restored" in outcome) openSession(null);
  sessionStorage.setItem(KEY, JSON.stringify(outcome));
  location.reload();
}

export const lastOutcome = (): RestoreOutcome | null => JSON.parse(sessionStorage.getItem(KEY) ?? "null");

export const forgetOutcome = () => sessionStorage.removeItem(KEY);
