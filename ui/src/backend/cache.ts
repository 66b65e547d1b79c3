import { QueryClient } from "@tanstack/react-query";

/** Reads stay fresh until the engine says otherwise, and do not depend on the network being up. */
export const cache = new QueryClient({
  defaultOptions: { queries: { staleTime: Number.POSITIVE_INFINITY, retry: false, networkMode: "always" } },
});

/**
 * Makes a function that refetches each query whose key starts with `source`. Calls during a refetch add one more round.
 */
function rereader(source: "log" | "config" | "catalog" | "memory") {
  const filter = { queryKey: [source] };
  let due = false;
  let reading = false;
  return async () => {
    due = true;
    if (reading) return;
    reading = true;
    while (due) {
      due = false;
      // A first fetch that is still running may have missed the change, and invalidating alone would not restart it.
      await cache.cancelQueries(filter);
      await cache.invalidateQueries(filter);
    }
    reading = false;
  };
}

export const rereadLog = rereader("log");
export const rereadCatalog = rereader("catalog");
export const rereadMemory = rereader("memory");
export const rereadConfig = rereader("config");
