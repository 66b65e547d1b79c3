import { useQuery } from "@tanstack/react-query";
import { backend } from "../../backend/commands";
import type { CallId, CallView } from "../../backend/types";

/** The schema that a waiting call was held against. */
export const useSchema = ({ id, question }: CallView) =>
  useQuery({
    queryKey: ["schema", id, question?.asked],
    queryFn: async () => (await backend.callDetail(id)).schema,
    gcTime: 0,
  });

/** A precheck really runs, so it waits for a pause in the typing. */
const PAUSE_MS = 350;

/** What these arguments would meet. Nothing is asked while `json` is null. */
export const useEditPreview = (call: CallId, json: string | null) =>
  useQuery({
    queryKey: ["edit preview", call, json],
    enabled: json !== null,
    gcTime: 0,
    async queryFn({ signal }) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      signal.throwIfAborted();
      return backend.previewEdit(call, json ?? "");
    },
  });
