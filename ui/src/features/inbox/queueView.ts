import type { Money, PendingCall } from "../../backend/types";
import { warningsOf } from "../../calls/flags";
import { readNumber } from "../../kit/text/typedNumber";

export const SORTS = {
  oldest: "Oldest first",
  newest: "Newest first",
  warnings: "Warnings first",
  largest: "Largest amount first",
  smallest: "Smallest amount first",
  tool: "By tool",
  agent: "By agent",
};

export const WARNINGS = { "": "All calls", with: "With a warning", without: "Without a warning" };

export const AGES = { "": "Any time", recent: "Under an hour", hour: "Over an hour", day: "Over a day" };

export type Sort = keyof typeof SORTS;

/** These are the values of the filter's controls. An empty one lets every call through. */
export type Filter = {
  warning: keyof typeof WARNINGS;
  age: keyof typeof AGES;
  tool: string;
  agent: string;
  /** Amounts in different currencies cannot be compared, so `least` and `most` apply only within this one. */
  currency: string;
  least: string;
  most: string;
};

export const EVERY_CALL: Filter = { warning: "", age: "", tool: "", agent: "", currency: "", least: "", most: "" };

export const NO_CURRENCY = "No currency";

export const currencyOf = (amount: Money) => amount.currency ?? NO_CURRENCY;

/** Reads a typed bound. Returns null if it is empty or no number. */
export function boundOf(text: string) {
  const reading = readNumber(text);
  return "json" in reading ? Number(reading.json) : null;
}

const HOUR_MS = 3_600_000;

const askedAt = ({ call }: PendingCall) => call.question?.at ?? 0;

export const hasWarning = ({ call }: PendingCall) => warningsOf(call).length > 0;

function hasAge(age: Filter["age"], waited: number) {
  if (age === "") return true;
  if (age === "recent") return waited < HOUR_MS;
  return waited >= (age === "hour" ? HOUR_MS : 24 * HOUR_MS);
}

function hasAmount({ currency, least, most }: Filter, amount: Money | null) {
  if (currency === "") return true;
  if (!amount || currencyOf(amount) !== currency) return false;
  const value = Number(amount.value);
  return value >= (boundOf(least) ?? value) && value <= (boundOf(most) ?? value);
}

export const filtered = (calls: PendingCall[], filter: Filter, now: number) =>
  calls.filter(
    (it) =>
      (filter.warning === "" || hasWarning(it) === (filter.warning === "with")) &&
      (filter.tool === "" || it.call.tool === filter.tool) &&
      (filter.agent === "" || it.agent === filter.agent) &&
      hasAge(filter.age, now - askedAt(it)) &&
      hasAmount(filter, it.call.briefing.amount),
  );

type Comparison = (a: PendingCall, b: PendingCall) => number;

/** Each currency is sorted by itself, and calls without an amount come last. */
const byAmount =
  (direction: 1 | -1): Comparison =>
  (one, other) => {
    const a = one.call.briefing.amount;
    const b = other.call.briefing.amount;
    if (!a || !b) return Number(!a) - Number(!b);
    return currencyOf(a).localeCompare(currencyOf(b)) || direction * (Number(a.value) - Number(b.value));
  };

const COMPARISONS: Record<Exclude<Sort, "oldest" | "newest">, Comparison> = {
  warnings: (a, b) => Number(hasWarning(b)) - Number(hasWarning(a)),
  largest: byAmount(-1),
  smallest: byAmount(1),
  tool: (a, b) => a.call.tool.localeCompare(b.call.tool),
  agent: (a, b) => a.agent.localeCompare(b.agent),
};

/** `calls` come oldest first, and equal ones stay in that order. */
export function sorted(calls: PendingCall[], sort: Sort) {
  if (sort === "oldest") return calls;
  return sort === "newest" ? calls.toReversed() : calls.toSorted(COMPARISONS[sort]);
}

function groupOf({ call: { briefing } }: PendingCall) {
  if (!briefing.amount) return "No amount";
  return briefing.amount.currency === null ? NO_CURRENCY : `Amounts in ${briefing.amount.currency}`;
}

/** Returns the heading above each sorted call that starts a currency. A queue with a single one needs no heading. */
export function headingsOf(calls: PendingCall[], sort: Sort) {
  const groups = sort === "largest" || sort === "smallest" ? calls.map(groupOf) : [];
  if (new Set(groups).size < 2) return [];
  return groups.map((group, index) => (group === groups[index - 1] ? null : group));
}
