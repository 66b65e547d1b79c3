// Guesses what a person most likely wants, from the names and values of one call. They can change each guess.
import type { AmountEntry, FactEntry, ToolRow } from "../../backend/types";
import { hasCents, toMain, type Unit, writeAmount } from "./amount";
import { aCondition, type Condition, type TestName } from "./condition";
import {
  factOf,
  isArgument,
  isIdKey,
  isOptional,
  isSingle,
  lastKey,
  type Parameter,
  parametersOf,
  type RuleField,
} from "./fields";
import { isIdentifier, type Path, writePath } from "./path";
import { ownerAndKeys, recordWords, wordsOf } from "./words";

const VERBS = /^(get|list|look ?up|fetch|find|read|retrieve|search|show) /;

/** Says what a lookup returns: "order" for `shop__get_order_by_id`. */
const subjectOf = (tool: ToolRow) =>
  wordsOf(tool.remote_name ?? tool.name)
    .replace(VERBS, "")
    .replace(/ by .*/, "");

export function factName(lookup: ToolRow, taken: string[]) {
  const plain = subjectOf(lookup).replace(/\W+/g, "_");
  const stem = isIdentifier(plain) ? plain : `fact_${plain}`;
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}_${number}`;
  return name;
}

/** Says what a field stands for: "customer" for `customer`, `customer_id` and `customer.id`. */
function meaningOf({ path }: RuleField) {
  const { owner, keys } = ownerAndKeys(path);
  const [last = "", before = owner] = keys.toReversed();
  return recordWords(last === "id" && before ? before : last);
}

/** Writes a field as a lookup's argument, in the type that the lookup declares. */
export function asArgument({ id, type }: RuleField, parameter: Parameter) {
  if (parameter.type === "text" && type === "number") return `string(${id})`;
  return parameter.type === "number" && type === "text" ? `int(${id})` : id;
}

/** An optional argument is given only if none is required and it names a record, as a list's `customer` does. */
export function guessFact(lookup: ToolRow, fields: RuleField[]): FactEntry {
  const parameters = parametersOf(lookup.schema);
  const required = parameters.filter((it) => it.required);
  const sources = required.length > 0 ? fields.filter(isSingle) : fields.filter(namesARecord);
  const args = (required.length > 0 ? required : parameters).flatMap((parameter) => {
    const wanted = parameter.name === "id" ? subjectOf(lookup) : recordWords(parameter.name);
    const source =
      sources.find((it) => meaningOf(it) === wanted) ??
      sources.find((it) => isArgument(it) && lastKey(it.path) === parameter.name);
    return source ? [[parameter.name, asArgument(source, parameter)] as const] : [];
  });
  return { tool: lookup.name, args: Object.fromEntries(required.length > 0 ? args : args.slice(0, 1)) };
}

function namesARecord(field: RuleField) {
  const [value = ""] = field.values;
  return isSingle(field) && (isIdKey(lastKey(field.path)) || (field.type === "text" && /^\S*\d\S*$/.test(value)));
}

/** Picks the argument whose record a total is kept for. An order comes before its lines, its card or its customer. */
export function guessRecord(fields: RuleField[]) {
  const args = fields.filter((it) => isArgument(it) && isSingle(it));
  const isMain = (it: RuleField) =>
    /^(order|charge|invoice|booking|reservation|payment( intent)?)$/.test(meaningOf(it));
  return (args.find(isMain) ?? args.find(namesARecord))?.id ?? null;
}

export const amountFields = (fields: RuleField[]) =>
  fields.filter((it) => isArgument(it) && isSingle(it) && it.type === "number");

const MONEY = /amount|cents|price|total|sum|value|cost/i;

export const guessAmountField = (fields: RuleField[]) =>
  amountFields(fields).find((it) => MONEY.test(lastKey(it.path))) ??
  amountFields(fields).find((it) => !namesARecord(it));

export const currencyFields = (fields: RuleField[]) =>
  fields.filter((it) => isSingle(it) && /currency/i.test(lastKey(it.path)));

type Evidence = { fields: RuleField[]; parameters: Parameter[]; message: string };

export function guessAmount(field: RuleField, { fields, parameters, message }: Evidence): AmountEntry {
  const key = lastKey(field.path);
  const described = `${wordsOf(key)} ${parameters.find((it) => it.name === key)?.description ?? ""}`;
  const [value = ""] = field.values;
  const inMainUnit = Number(toMain(value, { argument: field.id, inCents: true, currency: null }));
  const isWrittenSo = message.match(/\d+(\.\d+)?/g)?.some((it) => Number(it) === inMainUnit) ?? false;
  const inCents = /\b(cents|minor|smallest)\b/i.test(described.replace(/not (in )?cents/i, "")) || isWrittenSo;
  const [currency] = currencyFields(fields);
  return writeAmount(field.id, inCents && hasCents(currency?.values[0] ?? "USD"), currency?.id ?? "USD");
}

const lowerCase = (values: string[]) => values.map((it) => it.toLowerCase());

/** Whether a fact's field has an argument's value in the example. Small numbers and switches agree by chance. */
const agrees = (argument: RuleField, field: RuleField) =>
  argument.type !== "flag" &&
  lowerCase(argument.values).some((it) => it.length > 2 && lowerCase(field.values).includes(it));

const areRelated = (argument: RuleField, field: RuleField) =>
  agrees(argument, field) || meaningOf(argument) === meaningOf(field);

/** The item that an argument picks has that argument's value by definition, so a check on it would say nothing. */
function isPickedBy({ path }: RuleField) {
  const step = path.steps.at(-2);
  return typeof step === "object" && step.type === "named" && step.key === path.steps.at(-1);
}

const isAmount = (path: Path, unit: Unit | null) =>
  unit ? unit.argument === writePath(path) : MONEY.test(lastKey(path));

function comparisons(argument: RuleField, field: RuleField, unit: Unit | null): Condition[] {
  const against = (test: TestName) => ({
    ...aCondition(argument.path, test, { type: "field", path: field.path }),
    asText: field.type !== "unknown" && argument.type !== field.type,
  });
  const isRelated = areRelated(argument, field);
  if (isAmount(argument.path, unit) && argument.type === "number") {
    const isComparable = isSingle(field) && field.type === "number" && (isRelated || MONEY.test(lastKey(field.path)));
    return isComparable ? [against("atMost"), against("is")] : [];
  }
  if (!isRelated || isPickedBy(field)) return [];
  if (!isSingle(field)) return [against("oneOf")];
  const differsInCase = agrees(argument, field) && !argument.values.some((it) => field.values.includes(it));
  // Services write a currency's code in either case, whichever this example has.
  const isCurrency = currencyFields([argument, field]).filter((it) => it.type === "text").length === 2;
  return [against(differsInCase || isCurrency ? "isInAnyCase" : "is")];
}

const isWritten = (field: RuleField, message: string) =>
  lowerCase(field.values).some((it) => it.length > 3 && it !== factOf(field) && message.toLowerCase().includes(it));

/** Picks those of a fact's fields that the call has a counterpart of, or whose value the customer wrote. */
export function tellingFields(ofFact: RuleField[], { fields, message }: Evidence) {
  const args = fields.filter(isArgument);

  const byValue = new Map<string, RuleField>();
  for (const field of ofFact.filter((it) => !isArgument(it) && !isPickedBy(it))) {
    const hasCounterpart = args.some((it) => areRelated(it, field));
    const isTelling = isSingle(field)
      ? hasCounterpart || isWritten(field, message)
      : hasCounterpart && isIdKey(lastKey(field.path));
    // An answer often repeats a value deeper down, as each line does its order's currency.
    if (isTelling && !byValue.has(String(field.values))) byValue.set(String(field.values), field);
  }
  return new Set(byValue.values());
}

const isMoment = (value: string) => /^(\d{4}-\d\d-\d\dT.+(Z|[+-]\d\d:\d\d)|[12]\d{9})$/.test(value);

function checksOnItsOwn({ path, type, values: [value] }: RuleField): Condition[] {
  if (value === undefined) return [aCondition(path, path.root === "args" ? "said" : "empty")];
  if (type === "flag") return [aCondition(path, value === "true" ? "yes" : "no")];
  if (isMoment(value)) return [aCondition(path, "notOlder", { type: "number", value: "30" })];
  if (type === "number") return [aCondition(path, "said"), aCondition(path, "atMost", { type, value })];
  const isShort = value !== "" && value.length <= 40;
  return [aCondition(path, "said"), ...(isShort ? [aCondition(path, "is", { type: "text", value })] : [])];
}

const MAX_COMPARISONS = 4;

type Known = Evidence & { unit: Unit | null };

/** A call may leave an optional argument out. The amount is the exception, since without it a refund is a full one. */
const allowingAbsence = (condition: Condition, { parameters, unit }: Known): Condition => ({
  ...condition,
  orAbsent: isOptional(condition.field, parameters) && !isAmount(condition.field, unit),
});

/** Lists the checks that are likely to be wanted on a field, the likeliest first. */
export function guessChecks(field: RuleField, known: Known): Condition[] {
  const { fields, unit } = known;
  const compared = fields
    .filter((it) => isArgument(it) !== isArgument(field))
    .flatMap((it) => (isArgument(field) ? comparisons(field, it, unit) : comparisons(it, field, unit)));
  return [...compared.slice(0, MAX_COMPARISONS), ...checksOnItsOwn(field)].map((it) => allowingAbsence(it, known));
}

/** Lists the checks that a lookup's answer suggests: one for each argument that it has, and one for its number. */
export function guessChecksOfFact(name: string, fact: FactEntry, known: Known): Condition[] {
  const { fields, message, unit } = known;
  const telling = [
    ...tellingFields(
      fields.filter((it) => factOf(it) === name),
      known,
    ),
  ];
  // A record agrees by definition with the argument that it was looked up by.
  const isKey = ({ id }: RuleField) =>
    Object.values(fact.args).some((it) => [id, `string(${id})`, `int(${id})`].includes(it));
  const compared = fields
    .filter((it) => isArgument(it) && !isKey(it) && !isAmount(it.path, unit))
    .flatMap((argument) => {
      const best = telling.find((it) => agrees(argument, it)) ?? telling.find((it) => areRelated(argument, it));
      return best ? comparisons(argument, best, unit) : [];
    });
  const numbers = telling.filter((it) => namesARecord(it) && isWritten(it, message) && !it.values[0]?.includes("@"));
  const number = numbers.find((it) => isIdKey(lastKey(it.path))) ?? numbers[0];
  return [...compared, ...(number ? [aCondition(number.path, "said")] : [])].map((it) => allowingAbsence(it, known));
}
