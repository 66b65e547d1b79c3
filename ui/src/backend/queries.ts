import { queryOptions, useQuery } from "@tanstack/react-query";
import { backend } from "./commands";
import type { SessionId } from "./types";

export const overviewQuery = queryOptions({ queryKey: ["config", "overview"], queryFn: backend.overview });
export const useOverview = () => useQuery(overviewQuery);

export const useAgent = (name: string | undefined) => useOverview().data?.agents.find((agent) => agent.name === name);

export const useCatalog = () => useQuery({ queryKey: ["catalog"], queryFn: backend.catalog });

export const pendingQuery = queryOptions({ queryKey: ["log", "pending"], queryFn: backend.pending });
export const usePending = () => useQuery(pendingQuery);

/** Reads one turn with all its steps, however long it is. */
export const oneTurnQuery = (session: SessionId, turn: number) =>
  queryOptions({
    queryKey: ["log", "one turn", session, turn],
    queryFn: () => backend.sessionPage(session, { type: "one", turn }),
  });

/** Returns the reason why secrets cannot be saved in a keychain, if they cannot. */
export const useKeychainError = (enabled = true) =>
  useQuery({ queryKey: ["keychain"], queryFn: backend.keychainTrouble, enabled, gcTime: 0 }).data;
