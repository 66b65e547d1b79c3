// Names fields, and suggests the sentences of checks and limits.
import type { LimitEntry } from "../../backend/types";
import { plural } from "../../kit/text/format";
import { asMoney, sumsAmount, type Unit } from "./amount";
import { type Condition, type Operand, TESTS } from "./condition";
import { hasEach, isEach, type Path, readPath, type Step, writePath } from "./path";

/** Turns `payment_method` or `paymentMethod` into "payment method". */
export const wordsOf = (name: string) =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_-]+/g, " ")
    .trim()
    .toLowerCase() || name;

/** An identifier stands for its record, so `order_id` is "order". */
export const recordWords = (name: string) => wordsOf(name).replace(/ ids?$/, "");

const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Many APIs wrap each list in a field of this name, which tells a reader nothing. */
const withoutWrappers = (steps: Step[]) =>
  steps.filter((step, at) => step !== "data" || at === 0 || typeof (steps[at + 1] ?? "") === "string");

function stepLabel(step: Step) {
  if (typeof step === "string") return step;
  return step.type === "each" ? "each" : `this ${recordWords(step.argument)}`;
}

/** Names a field by the API's own keys. `skip` leaves out the first steps, which a heading has already given. */
export const labelOf = ({ steps }: Path, skip = 0) => withoutWrappers(steps).slice(skip).map(stepLabel).join(" › ");

/** Splits a path into the record that has the value, if that is not the call, and the keys within that record. */
export function ownerAndKeys({ root, steps }: Path) {
  const kept = withoutWrappers(steps);
  const named = kept.findLast((step) => typeof step !== "string" && step.type === "named");
  const keysFrom = (at: number) => kept.slice(at).filter((step) => typeof step === "string");
  if (named) return { owner: recordWords(named.argument), keys: keysFrom(kept.indexOf(named)) };
  return root === "args" ? { owner: null, keys: keysFrom(0) } : { owner: wordsOf(String(kept[0])), keys: keysFrom(1) };
}

/** Names a value within a sentence, such as "the order's payment method". */
function nounOf(path: Path) {
  const { owner, keys } = ownerAndKeys(path);
  if (!owner) return `the ${keys.map(recordWords).join(" ")}`;
  const telling = hasEach(path) && !isEach(path.steps.at(-1) ?? "") && keys.at(-1) === "id" ? keys.slice(0, -1) : keys;
  return telling.length > 0 ? `the ${owner}'s ${telling.map(wordsOf).join(" ")}` : `the ${owner}`;
}

function operandWords(other: Operand, { field, test }: Condition, unit: Unit | null) {
  if (other.type === "field") return nounOf(other.path);
  if (other.type === "text") return `“${other.value}”`;
  if (test === "notOlder") return plural(Number(other.value), "day");
  return unit?.argument === writePath(field) ? asMoney(other.value, unit) : other.value;
}

export function checkSentence(condition: Condition, unit: Unit | null) {
  const { field, test, other } = condition;
  const subject = hasEach(field) ? `each of ${nounOf(field)}` : nounOf(field);
  if (test === "said") return `The customer wrote ${subject}.`;
  const verb = test === "isInAnyCase" ? "is" : TESTS[test].words;
  return `${capitalized(subject)} ${verb}${other ? ` ${operandWords(other, condition, unit)}` : ""}.`;
}

export const PERIODS: Record<string, string> = { "1h": "an hour", "1d": "a day", "7d": "a week", "30d": "30 days" };

function bareNoun(cel: string) {
  const path = readPath(cel);
  return path ? ownerAndKeys(path).keys.map(recordWords).join(" ") : cel;
}

/** A limit that lacks its number has no sentence yet. */
export function limitSentence({ sum, per, within, max, otherwise }: LimitEntry, unit: Unit | null) {
  if (Number.isNaN(max)) return "";
  const period = within ? ` in ${PERIODS[within] ?? within}` : "";
  const isPerCurrency = per === unit?.currencyOfCall;
  const scope = isPerCurrency ? `${period} in one currency` : (per ? ` for one ${bareNoun(per)}` : "") + period;
  const end = otherwise === "deny" ? "is refused" : "needs a person";
  if (sum === null) return `More than ${plural(max, "call")}${scope} ${end}.`;
  const most = unit && sumsAmount(sum, unit) ? asMoney(String(max), unit) : `${max} of ${bareNoun(sum)}`;
  return `Over ${most}${scope} ${end}.`;
}
