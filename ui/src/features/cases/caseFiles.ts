import { useQuery } from "@tanstack/react-query";
import { cache } from "../../backend/cache";
import { backend } from "../../backend/commands";
import type { Case, Problem } from "../../backend/types";

const queryKey = ["cases"];

/** No update tells of a file that an editor or git has changed, so they are read on each look. */
export const useCaseFiles = () => useQuery({ queryKey, queryFn: backend.cases, staleTime: 0 });

export const rereadCases = () => cache.invalidateQueries({ queryKey });

const CHANGED: Problem = {
  code: "conflict",
  message: "Its file has changed since you opened it, so nothing was saved. Cancel, and edit it again.",
};

/** Refuses if the file no longer holds `opened`, the case that the edit started from. */
export async function saveEdit(name: string, opened: Case, edited: Case) {
  const now = (await backend.cases()).find((file) => file.name === name)?.case;
  // The list is not read again here: if the file is gone, its row would take the dialog with it.
  if (JSON.stringify(now) !== JSON.stringify(opened)) throw CHANGED;
  await backend.saveCase(name, edited, true);
}
