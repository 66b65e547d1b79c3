import { useSyncExternalStore } from "react";

const TICK_MS = 30_000;

const listeners = new Set<() => void>();
let timer: number | undefined;

/** All components share one timer, which runs only while one of them is shown. */
function subscribe(listener: () => void) {
  if (listeners.size === 0) {
    timer = setInterval(() => {
      for (const it of listeners) it();
    }, TICK_MS);
  }
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) clearInterval(timer);
  };
}

const roundedNow = () => Math.floor(Date.now() / TICK_MS) * TICK_MS;

/** Returns the time to within half a minute, and draws the component again as it passes. */
export const useNow = () => useSyncExternalStore(subscribe, roundedNow);
