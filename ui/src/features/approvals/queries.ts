import { useQuery } from "@tanstack/react-query";
import { backend } from "../../backend/methods";
import type { CallId, CallView } from "../../backend/types";

/** Reads the schema that a waiting call was validated against. */
export const useSchema = ({ id, question }: CallView) =>
  useQuery({
    queryKey: ["schema", id, question?.asked],
    queryFn: async () => (await backend.callDetail(id)).schema,
    gcTime: 0,
  });

/** A preview really runs the precheck, so it waits for a pause in the typing. */
const PAUSE_MS = 350;

/** Reads the refusal, precheck and flags that edited arguments would get. Nothing is read while `json` is null. */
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
