import { useEffect, useRef, useState } from "react";
import { backend } from "../backend/commands";
import { toProblem } from "../backend/problem";
import type { Problem, Sample, SessionId, Variant } from "../backend/types";
import { inTwos } from "./sampling";

/** What one variant has answered. Its first problem ends its sampling. */
export type Sampled = { variant: Variant; samples: Sample[]; problem: Problem | null };

export function useSamples(session: SessionId, request: number) {
  const [sides, setSides] = useState<Sampled[]>([]);
  const [progress, setProgress] = useState<{ done: number; total: number } | null>(null);
  const round = useRef({ isStopped: false });

  useEffect(
    () => () => {
      round.current.isStopped = true;
    },
    [],
  );

  /** Replies that are on their way have been paid for, and are still shown. */
  function stop() {
    round.current.isStopped = true;
    setProgress(null);
  }

  async function start(variants: Variant[], times: number) {
    const own = { isStopped: false };
    round.current = own;
    const sampled = variants.map((variant): Sampled => ({ variant, samples: [], problem: null }));
    // In turns, so that a stop leaves both sides with as many.
    const order = Array.from({ length: times }, () => sampled).flat();
    let done = 0;

    function show() {
      if (round.current !== own) return;
      setSides(sampled.map((side) => ({ ...side, samples: [...side.samples] })));
      setProgress(own.isStopped || done === order.length ? null : { done, total: order.length });
    }

    show();
    await inTwos(
      order,
      () => own.isStopped,
      async (side) => {
        try {
          if (!side.problem) side.samples.push(await backend.sample(session, request, side.variant));
        } catch (thrown) {
          side.problem = toProblem(thrown);
        }
        done++;
        show();
      },
    );
  }

  return { sides, progress, start, stop };
}
