// When the amount changes, the rules on it follow, so that $20 is still $20 in another unit.
import type { AmountEntry, LimitEntry, ToolEntry } from "../../backend/types";
import { sumsAmount, toMain, toStored, type Unit, unitOf, writeWorth } from "./amount";
import { readCondition, writeCondition } from "./condition";
import { changedCheck, changedLimit, thresholdOf, writeThreshold } from "./edits";
import { writePath } from "./path";

type Move = { from: Unit; to: Unit };

const movedNumber = (stored: string, { from, to }: Move) =>
  from.inCents === to.inCents ? stored : toStored(toMain(stored, from), to);

function movedCondition(cel: string, move: Move) {
  const condition = readCondition(cel);
  if (condition?.other?.type !== "number" || condition.test === "notOlder") return cel;
  if (writePath(condition.field) !== move.from.argument) return cel;
  return writeCondition({ ...condition, other: { type: "number", value: movedNumber(condition.other.value, move) } });
}

function movedLimit({ sum, per, max }: LimitEntry, move: Move): Partial<LimitEntry> {
  const { from, to } = move;
  if (!sumsAmount(sum, from)) return {};
  return {
    sum: writeWorth(to),
    per: per === from.currencyOfCall ? (to.currencyOfCall ?? per) : per,
    max: Number(movedNumber(String(max), move)),
  };
}

function movedGate(draft: ToolEntry, move: Move) {
  const { approval } = draft;
  if (typeof approval !== "object" || !approval) return approval;
  const threshold = thresholdOf(draft);
  if (!threshold) return { when: movedCondition(approval.when, move) };
  return { when: writeThreshold(move.to, threshold.max && movedNumber(threshold.max, move)) };
}

/** If the amount becomes another argument, the rules stay on the old one, and only their sentences change. */
export function withAmount(draft: ToolEntry, amount: AmountEntry | null): ToolEntry {
  const [from, to] = [unitOf(draft.amount), unitOf(amount)];
  const move = from && to && from.argument === to.argument ? { from, to } : null;
  const moved = (cel: string) => (move ? movedCondition(cel, move) : cel);
  return {
    ...draft,
    amount,
    approval: move ? movedGate(draft, move) : draft.approval,
    deny: draft.deny && moved(draft.deny),
    checks: draft.checks.map((it) => changedCheck(it, { holds: moved(it.holds) }, from, to)),
    limits: draft.limits.map((it) => changedLimit(it, move ? movedLimit(it, move) : {}, from, to)),
  };
}

/** Whether a rule reads the amount in CEL that the builder cannot read, and so cannot convert. */
export function hasFixedNumbers(draft: ToolEntry, unit: Unit) {
  const { approval, deny, checks, limits } = draft;
  const when = typeof approval === "object" && !thresholdOf(draft) ? approval?.when : null;
  const conditions = [when, deny, ...checks.map((it) => it.holds)].filter((it) => it && !readCondition(it));
  const sums = limits.map((it) => it.sum).filter((it) => !sumsAmount(it, unit));
  return [...conditions, ...sums].some((it) => it?.includes(unit.argument));
}
