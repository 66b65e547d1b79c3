import { useQuery } from "@tanstack/react-query";
import { cache } from "../backend/cache";
import { backend } from "../backend/commands";

const queryKey = ["cases"];

/** No update tells of a file that an editor or git has changed, so they are read on each look. */
export const useCaseFiles = () => useQuery({ queryKey, queryFn: backend.cases, staleTime: 0 });

export const rereadCases = () => cache.invalidateQueries({ queryKey });
