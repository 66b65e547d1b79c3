import { useEffect, useRef } from "react";

/** Scrolls results into view once they are ready, since they come below the form that asked for them. */
export function useRevealed(isReady: boolean) {
  const results = useRef<HTMLDivElement>(null);
  const wasReady = useRef(isReady);
  useEffect(() => {
    if (isReady && !wasReady.current) results.current?.scrollIntoView({ block: "nearest" });
    wasReady.current = isReady;
  }, [isReady]);
  return results;
}
