import { useEffect } from "react";
import { create } from "zustand";
import { toApiError } from "../../backend/apiError";
import { backend } from "../../backend/methods";
import type { ApiError, Sample, SessionId, Variant } from "../../backend/types";
import { inTwos } from "./sampling";

/** This holds what one variant has answered. Its first error ends its sampling. */
export type Sampled = { variant: Variant; samples: Sample[]; error: ApiError | null };

type Round = { sides: Sampled[]; progress: { done: number; total: number } | null; control: { isStopped: boolean } };

/** The latest round of each request is kept outside any page, since it has been paid for. */
const useRounds = create<Record<string, Round | undefined>>(() => ({}));

/** Stops sending requests. Replies that are already on their way have been paid for, so they are still shown. */
function stop(key: string) {
  const round = useRounds.getState()[key];
  if (!round) return;
  round.control.isStopped = true;
  useRounds.setState({ [key]: { ...round, progress: null } });
}

export function useSamples(session: SessionId, request: number) {
  const key = `${session} ${request}`;
  const round = useRounds((rounds) => rounds[key]);

  useEffect(() => () => stop(key), [key]);

  async function start(variants: Variant[], times: number) {
    const control = { isStopped: false };
    const sampled = variants.map((variant): Sampled => ({ variant, samples: [], error: null }));
    // The variants take turns, so that stopping leaves them with about as many samples each.
    const order = Array.from({ length: times }, () => sampled).flat();
    let done = 0;

    function show() {
      const sides = sampled.map((side) => ({ ...side, samples: [...side.samples] }));
      const progress = control.isStopped || done === order.length ? null : { done, total: order.length };
      useRounds.setState({ [key]: { sides, progress, control } });
    }

    show();
    await inTwos(
      order,
      () => control.isStopped,
      async (side) => {
        try {
          if (!side.error) side.samples.push(await backend.sample(session, request, side.variant));
        } catch (thrown) {
          side.error = toApiError(thrown);
        }
        done++;
        if (useRounds.getState()[key]?.control === control) show();
      },
    );
  }

  return { sides: round?.sides ?? [], progress: round?.progress ?? null, start, stop: () => stop(key) };
}
