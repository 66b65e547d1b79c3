// Says what keeps the rules from being saved, and where.
import { toApiError } from "../../backend/apiError";
import type { CheckEntry, LimitEntry, ToolEntry } from "../../backend/types";
import { thresholdOf } from "./edits";

/** Returns the words that follow the rule's name, or null if the rule is complete. */
export function problemOf(rule: CheckEntry | LimitEntry) {
  if ("max" in rule && Number.isNaN(rule.max)) return "needs a valid number under “At most”.";
  if ("holds" in rule && rule.holds === "") return "is not finished: it needs a field and a valid value.";
  return rule.says.trim() === "" ? "needs a sentence." : null;
}

export function firstProblem(draft: ToolEntry) {
  const { approval, deny, checks, limits } = draft;
  if (thresholdOf(draft)?.max === null) return "“Ask above” needs a valid number.";
  if (typeof approval === "object" && approval?.when === "") return "The gate's rule is not finished.";
  if (deny === "") return "“Reject when” is not finished.";
  const named = (kind: string, rules: (CheckEntry | LimitEntry)[]) =>
    rules.flatMap((rule, at) => (problemOf(rule) ? [`${kind} ${at + 1} ${problemOf(rule)}`] : []));
  return [...named("Check", checks), ...named("Limit", limits)][0] ?? null;
}

/** The engine names an error's key in the config file, which this page does not show. */
export const withoutKey = <Error extends { message: string }>(error: Error): Error => ({
  ...error,
  message: error.message.replace(/\btools\.\S+: (.)/, (_, first: string) => first.toUpperCase()),
});

/** Sends a draft only if it is complete, and rewords what the engine says of it. */
export async function ifComplete<Result>(draft: ToolEntry, send: () => Promise<Result>) {
  const message = firstProblem(draft);
  if (message) throw { code: "config", message };
  return send().catch((thrown) => Promise.reject(withoutKey(toApiError(thrown))));
}
