import { useRef, useState } from "react";
import { toProblem } from "./problem";
import type { Problem } from "./types";

export type Action = ReturnType<typeof useAction>;

/**
 * Runs one action at a time, and keeps only its error. TanStack Query's `useMutation` would keep the arguments too, and
 * one of ours is an API key.
 */
export function useAction() {
  const underWay = useRef(false);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem | null>(null);

  async function run(work: () => Promise<unknown>) {
    if (underWay.current) return;
    underWay.current = true;
    setBusy(true);
    setProblem(null);
    try {
      await work();
    } catch (thrown) {
      setProblem(toProblem(thrown));
    } finally {
      underWay.current = false;
      setBusy(false);
    }
  }

  return { run, busy, problem, forgetProblem: () => setProblem(null) };
}
