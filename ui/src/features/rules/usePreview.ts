import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { toApiError } from "../../backend/apiError";
import { backend } from "../../backend/methods";
import type { CallId, CheckEntry, FactView, LimitEntry, ToolEntry } from "../../backend/types";
import { useDebounced } from "../../kit/useDebounced";
import { withoutKey } from "./problems";

/** Judges the example call under the draft as it was when typing last paused. */
function useJudged(call: CallId | undefined, draft: ToolEntry, enabled: boolean) {
  const settled = useDebounced(JSON.stringify(draft));
  return useQuery({
    queryKey: ["rules preview", call, settled],
    queryFn: async () => {
      const judged: ToolEntry = JSON.parse(settled);
      return { call, judged, ...(await backend.previewRules(call ?? "", judged)) };
    },
    enabled: enabled && call !== undefined && settled === JSON.stringify(draft),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export type Preview = ReturnType<typeof usePreview>;

export function usePreview(call: CallId | undefined, draft: ToolEntry) {
  const { data, error } = useJudged(call, draft, true);
  const preview = data?.call === call ? data : undefined;

  /** The preview may be of an earlier draft, so a result is found by its rule and not by its place. */
  function resultOf(rule: CheckEntry | LimitEntry) {
    const meaning = (it: CheckEntry | LimitEntry) => JSON.stringify({ ...it, says: "" });
    const rules = preview ? [...preview.judged.checks, ...preview.judged.limits] : [];
    return preview?.briefing.checks[rules.findIndex((it) => meaning(it) === meaning(rule))];
  }
  return { preview, error: error && toApiError(error), resultOf };
}

const NO_RULES = { approval: "always", deny: null, title: null, amount: null, reviewer: null } as const;
const NO_FACTS: FactView[] = [];

/** Looks the facts up apart from the other rules, so that their fields stay in view while a rule is half written. */
export function useFacts(call: CallId | undefined, draft: ToolEntry) {
  const hasFacts = Object.keys(draft.facts).length > 0;
  const { data, error } = useJudged(call, { ...draft, ...NO_RULES, checks: [], limits: [] }, hasFacts);
  // One lookup with a missing argument fails the whole request, and that argument may be a field of another's answer.
  const [lastGood, setLastGood] = useState(data);
  if (data && data !== lastGood) setLastGood(data);
  const facts = hasFacts && lastGood && lastGood.call === call ? lastGood.briefing.facts : NO_FACTS;
  return { facts, error: hasFacts && error ? withoutKey(toApiError(error)) : null };
}
