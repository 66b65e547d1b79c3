import { useLayoutEffect, useState } from "react";

/** The delay is longer than a double click. */
const DELAY_MS = 600;

const cards = new Set<() => void>();

function restartAllDelays() {
  for (const restartDelay of cards) restartDelay();
}

/**
 * `isStable` is false for a moment after any card appears or disappears. This card may then have moved under the
 * pointer or the focus, and must not take a click or key that was meant for another.
 */
export function useStableCard() {
  const [isStable, setStable] = useState(false);

  useLayoutEffect(() => {
    let timer: number | undefined;
    function restartDelay() {
      setStable(false);
      clearTimeout(timer);
      timer = setTimeout(() => setStable(true), DELAY_MS);
    }
    cards.add(restartDelay);
    restartAllDelays();
    return () => {
      clearTimeout(timer);
      cards.delete(restartDelay);
      restartAllDelays();
    };
  }, []);

  return { isStable, restartDelay: restartAllDelays };
}
