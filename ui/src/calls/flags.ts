import type { CallView, Field, Grounding } from "../backend/types";
import { argumentRows, literal } from "./argumentRows";
import { wasSent } from "./wasSent";

export const FLAGS = {
  nowhere: { word: "Value found nowhere", meaning: "The model may have made it up." },
  only_untrusted: { word: "Untrusted source", meaning: "Only a fetched page or document supplied a value." },
  duplicate: { word: "Duplicate", meaning: "The same was asked for before." },
  ban_failed: { word: "May be forbidden", meaning: "A rule that rejects calls could not be worked out." },
  tool_changed: { word: "Tool changed", meaning: "The tool is no longer the one that was approved." },
};

export type Flag = keyof typeof FLAGS;

/** What should give a person pause before they approve. A call that does not wait for approval has none. */
export function flagsOf(call: Pick<CallView, "outcome" | "origins" | "question" | "warrant">) {
  const { origins, question } = call;
  if (!question || wasSent(call)) return [];
  const has = (grounding: Grounding) => origins.some((origin) => origin.grounding === grounding);
  const raised: Record<Flag, boolean> = {
    nowhere: has("nowhere"),
    only_untrusted: has("only_untrusted"),
    duplicate: question.twin !== null,
    ban_failed: question.reasons.some((reason) => reason.type === "rule_failed" && reason.is_deny),
    tool_changed: question.reasons.some((reason) => reason.type === "tool_changed"),
  };
  return (Object.keys(raised) as Flag[]).filter((flag) => raised[flag]);
}

/** An edit lifts a flag only by taking away each value that was flagged. Other flags are about the whole call. */
export function staysFlagged(call: CallView, edited: Field[]) {
  if (flagsOf(call).some((flag) => flag !== "nowhere" && flag !== "only_untrusted")) return true;
  const doubted = call.origins.filter((it) => it.grounding !== "found").map((it) => it.pointer);
  // By value, since taking an item from a list moves the others.
  const kept = new Set(argumentRows(edited).map(({ value }) => value && literal(value)));
  return argumentRows(call.fields ?? []).some(
    ({ pointer, value }) => doubted.includes(pointer) && value && kept.has(literal(value)),
  );
}
