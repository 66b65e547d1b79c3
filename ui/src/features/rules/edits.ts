// These edits change several keys at once. A suggested sentence follows its rule, and a reworded one is left alone.
import type { AmountEntry, ApprovalMode, CheckEntry, LimitEntry, ToolEntry } from "../../backend/types";
import { type Unit, unitOf } from "./amount";
import { type Condition, readCondition, writeCondition } from "./condition";
import { writePath } from "./path";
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

export function newLimit(keys: Partial<LimitEntry>, unit: Unit | null): LimitEntry {
  const limit = { says: "", sum: unit?.argument ?? null, per: null, within: null, max: 0, otherwise: null, ...keys };
  return { ...limit, says: limitSentence(limit, unit) };
}

export function changedLimit(limit: LimitEntry, keys: Partial<LimitEntry>, unit: Unit | null, nextUnit = unit) {
  const next = { ...limit, ...keys };
  const isSuggested = !("says" in keys) && limit.says === limitSentence(limit, unit);
  return isSuggested ? { ...next, says: limitSentence(next, nextUnit) } : next;
}

/** The rules' numbers stay as they are when the unit changes, so the sentences must say what they now mean. */
export function withAmount(draft: ToolEntry, amount: AmountEntry | null): Partial<ToolEntry> {
  const [unit, nextUnit] = [unitOf(draft.amount), unitOf(amount)];
  return {
    amount,
    checks: draft.checks.map((it) => changedCheck(it, {}, unit, nextUnit)),
    limits: draft.limits.map((it) => changedLimit(it, {}, unit, nextUnit)),
  };
}

/**
 * Reads a gate that asks above an amount. `limit` is the one that holds each record's total to the same number, so that
 * a refund in pieces is asked about too.
 */
export function thresholdOf({ approval, amount, limits }: ToolEntry) {
  const unit = unitOf(amount);
  const condition = typeof approval === "object" && approval ? readCondition(approval.when) : null;
  if (condition?.test !== "moreThan" || condition.other?.type !== "number" || condition.orAbsent) return null;
  if (writePath(condition.field) !== unit?.argument) return null;
  const max = condition.other.value;
  const isItsTotal = (it: LimitEntry) =>
    it.sum === unit.argument && it.per !== null && it.max === Number(max) && it.otherwise !== "deny";
  return { max, limit: limits.find(isItsTotal) };
}

/** Without `per`, each call is judged by itself. */
export function withThreshold(draft: ToolEntry, unit: Unit, max: string, per: string | null): Partial<ToolEntry> {
  const approval = { when: `${unit.argument} > ${max}` };
  if (per === null) return withGate(draft, approval);
  const old = thresholdOf(draft)?.limit;
  const keys = { per, max: Number(max) };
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
