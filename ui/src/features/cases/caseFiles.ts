import { useQuery } from "@tanstack/react-query";
import { cache } from "../../backend/cache";
import { backend } from "../../backend/methods";
import { WHOLE_LIST } from "../../backend/queries";
import type { ApiError, Case } from "../../backend/types";

const queryKey = ["cases"];

const readCases = async () => (await backend.cases(WHOLE_LIST)).items;

/** The engine sends no update when an editor or git changes a case file, so the files are read each time. */
export const useCaseFiles = () => useQuery({ queryKey, queryFn: readCases, staleTime: 0 });

export const rereadCases = () => cache.invalidateQueries({ queryKey });

const CHANGED: ApiError = {
  code: "conflict",
  message: "Its file has changed since you opened it, so nothing was saved. Cancel, and edit it again.",
};

/** Saves an edited case. It refuses if the file no longer holds `opened`, which the edit started from. */
export async function saveEdit(name: string, opened: Case, edited: Case) {
  const now = (await readCases()).find((file) => file.name === name)?.case;
  // The cached list is not refreshed here. If the file were gone, its row would disappear and take the dialog with it.
  if (JSON.stringify(now) !== JSON.stringify(opened)) throw CHANGED;
  await backend.saveCase(name, edited, true);
}
