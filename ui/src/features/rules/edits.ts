// These edits change several keys at once. A suggested sentence follows its rule, and a reworded one is left alone.
import type { ApprovalMode, CheckEntry, LimitEntry, ToolEntry } from "../../backend/types";
import { type Unit, unitOf, writeWorth } from "./amount";
import { type Condition, readCondition, writeCondition } from "./condition";
import { checkSentence, limitSentence } from "./words";

function suggestedFor({ holds }: CheckEntry, unit: Unit | null) {
  const condition = readCondition(holds);
  return condition ? checkSentence(condition, unit) : "";
}

export const newCheck = (condition: Condition, unit: Unit | null): CheckEntry => ({
  says: checkSentence(condition, unit),
  holds: writeCondition(condition),
  otherwise: null,
});

export function changedCheck(check: CheckEntry, keys: Partial<CheckEntry>, unit: Unit | null, nextUnit = unit) {
  const next = { ...check, ...keys };
  const isSuggested = !("says" in keys) && check.says === suggestedFor(check, unit);
  // A check that is rewritten in CEL keeps its sentence, since no other can be suggested.
  const canSuggest = next.holds === "" || readCondition(next.holds) !== null;
  return isSuggested && canSuggest ? { ...next, says: suggestedFor(next, nextUnit) } : next;
}

/** A number that is missing or not valid is NaN in a limit, so that no earlier keystroke can be saved in its place. */
export const maxOf = (typed: string | null) => (typed === null ? Number.NaN : Number(typed));

/** Amounts are not converted, so a total is kept for each currency unless `keys` says otherwise. */
export function newLimit(keys: Partial<LimitEntry>, unit: Unit | null): LimitEntry {
  const [sum, per] = [unit && writeWorth(unit), unit?.currencyOfCall ?? null];
  const limit = { says: "", sum, per, within: null, max: maxOf(null), otherwise: null, ...keys };
  return { ...limit, says: limitSentence(limit, unit) };
}

export function changedLimit(limit: LimitEntry, keys: Partial<LimitEntry>, unit: Unit | null, nextUnit = unit) {
  const next = { ...limit, ...keys };
  const isSuggested = !("says" in keys) && limit.says === limitSentence(limit, unit);
  return isSuggested ? { ...next, says: limitSentence(next, nextUnit) } : next;
}

/** A threshold that lacks its number is no CEL, so the engine would refuse it. */
export const writeThreshold = (unit: Unit, max: string | null) => `${writeWorth(unit)} > ${max ?? ""}`;

/**
 * Reads a gate that asks above an amount. `limit` is the one that holds each record's total to the same number, so that
 * a refund in pieces is asked about too.
 */
export function thresholdOf({ approval, amount, limits }: ToolEntry) {
  const unit = unitOf(amount);
  const when = typeof approval === "object" && approval ? approval.when : "";
  if (!unit || !when.startsWith(writeThreshold(unit, null))) return null;
  const max = when.slice(writeThreshold(unit, null).length) || null;
  if (max !== null && !/^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(max)) return null;
  const totals = limits
    .filter((it) => it.sum === writeWorth(unit) && it.per !== null && it.per !== unit.currencyOfCall)
    .filter((it) => Object.is(it.max, maxOf(max)) && it.otherwise !== "deny");
  return { max, limit: totals.find((it) => it.within === null) ?? totals[0] };
}

/** Without `per`, each call is judged by itself. */
export function withThreshold(
  draft: ToolEntry,
  unit: Unit,
  max: string | null,
  per: string | null,
): Partial<ToolEntry> {
  const approval = { when: writeThreshold(unit, max) };
  if (per === null) return withGate(draft, approval);
  const old = thresholdOf(draft)?.limit;
  const keys = { per, max: maxOf(max) };
  const limits = old
    ? draft.limits.map((it) => (it === old ? changedLimit(it, keys, unit) : it))
    : [...draft.limits, newLimit(keys, unit)];
  return { approval, limits };
}

/** A threshold's limit goes with it. Left by itself, it would make each large call red. */
export function withGate(draft: ToolEntry, approval: ApprovalMode): Partial<ToolEntry> {
  const old = thresholdOf(draft)?.limit;
  return { approval, limits: draft.limits.filter((it) => it !== old) };
}
