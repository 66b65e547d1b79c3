import { createContext, useCallback, useState } from "react";

/** A diff calls this while it keeps lines out of sight, and calls what it returns once it no longer does. */
export const NoteFolded = createContext<(() => () => void) | null>(null);

export function useFoldedLines() {
  const [diffs, setDiffs] = useState(0);
  const noteFolded = useCallback(() => {
    setDiffs((count) => count + 1);
    return () => setDiffs((count) => count - 1);
  }, []);
  return { anyFolded: diffs > 0, noteFolded };
}
