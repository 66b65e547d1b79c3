import { useRef, useState } from "react";
import { toApiError } from "./apiError";
import type { ApiError } from "./types";

export type Action = ReturnType<typeof useAction>;

/**
 * Runs one action at a time, and keeps only its error. TanStack Query's `useMutation` would keep the arguments too, and
 * one of ours is an API key.
 */
export function useAction() {
  const inProgress = useRef(false);
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<ApiError | null>(null);

  async function run(work: () => Promise<unknown>) {
    if (inProgress.current) return;
    inProgress.current = true;
    setBusy(true);
    setError(null);
    try {
      await work();
    } catch (thrown) {
      setError(toApiError(thrown));
    } finally {
      inProgress.current = false;
      setBusy(false);
    }
  }

  return { run, busy, error, clearError: () => setError(null) };
}
