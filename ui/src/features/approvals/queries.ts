import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { backend } from "../../backend/methods";
import type { CallId, CallView } from "../../backend/types";
import { parseFields } from "../../kit/json/exactJson";

/** Reads the schema that a waiting call was validated against. */
export const useSchema = ({ id, question }: CallView) =>
  useQuery({
    queryKey: ["schema", id, question?.asked],
    queryFn: async () => (await backend.callDetail(id)).schema,
    gcTime: 0,
  });

/** Reads the records that an edit could name. */
export const useEditChoices = ({ id, question }: CallView) =>
  useQuery({ queryKey: ["edit choices", id, question?.asked], queryFn: () => backend.editChoices(id), gcTime: 0 });

/** A preview really runs the precheck, so it waits for a pause in the typing. */
const PAUSE_MS = 350;

/**
 * Reads the refusal, sentence and flags that edited arguments would get. Nothing is read while `json` is null. The last
 * preview stays as a placeholder, so that the form does not jump at each key.
 */
export const useEditPreview = (call: CallId, json: string | null) =>
  useQuery({
    queryKey: ["edit preview", call, json],
    enabled: json !== null,
    placeholderData: keepPreviousData,
    gcTime: 0,
    async queryFn({ signal }) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      signal.throwIfAborted();
      return { ...(await backend.previewEdit(call, json ?? "")), fields: parseFields(json ?? "") };
    },
  });
