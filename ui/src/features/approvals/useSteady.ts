import { useLayoutEffect, useState } from "react";

/** The delay is longer than a double click. */
const SETTLING_MS = 600;

const cards = new Set<() => void>();

function unsettleAll() {
  for (const unsettle of cards) unsettle();
}

/**
 * `isStable` is false for a moment after any card appears or disappears. This card may then have moved under the
 * pointer or the focus, and must not take a click or key that was meant for another.
 */
export function useSteady() {
  const [steady, setSteady] = useState(false);

  useLayoutEffect(() => {
    let timer: number | undefined;
    function unsettle() {
      setSteady(false);
      clearTimeout(timer);
      timer = setTimeout(() => setSteady(true), SETTLING_MS);
    }
    cards.add(unsettle);
    unsettleAll();
    return () => {
      clearTimeout(timer);
      cards.delete(unsettle);
      unsettleAll();
    };
  }, []);

  return { steady, unsettle: unsettleAll };
}
