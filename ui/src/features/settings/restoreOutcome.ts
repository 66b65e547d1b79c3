import { backend } from "../../backend/commands";
import { toProblem } from "../../backend/problem";
import type { Problem, Restored } from "../../backend/types";
import { openSession } from "../navigation/navigation";

export type RestoreOutcome = { restored: Restored } | { error: Problem };

const KEY = "restore-outcome";

/** The page reloads even if the restore fails, because the data may have been reopened and the cache would be stale. */
export async function restoreAndReload(file: string) {
  const outcome: RestoreOutcome = await backend.restoreBackup(file).then(
    (restored) => ({ restored }),
    (thrown) => ({ error: toProblem(thrown) }),
  );
  if ("restored" in outcome) openSession(null);
  sessionStorage.setItem(KEY, JSON.stringify(outcome));
  location.reload();
}

export const lastOutcome = (): RestoreOutcome | null => JSON.parse(sessionStorage.getItem(KEY) ?? "null");

export const forgetOutcome = () => sessionStorage.removeItem(KEY);
