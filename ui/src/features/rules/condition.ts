// A condition is what the builder makes of a check or of a gate's rule. This module writes it as CEL, and reads it back.
import {
  EACH,
  hasEach,
  isEach,
  type Path,
  quote,
  readSteps,
  STRING,
  unquote,
  writePath,
  writePresence,
  writeSteps,
} from "./path";

export type FieldType = "number" | "text" | "flag" | "unknown";

/** A number is held as JSON text, so that it keeps all its digits. */
export type Operand = { type: "field"; path: Path } | { type: "text" | "number"; value: string };

type Test = {
  words: string;
  types: FieldType[];
  /** This is what the field is compared with. A `value` is typed, or is another field. */
  needs: "nothing" | "value" | "list" | "days";
  /** The test holds if no item of the list passes. */
  isNegated?: boolean;
  write: (field: string, other: string) => string;
};

const compares = (words: string, sign: string, ...types: FieldType[]): Test => ({
  words,
  types,
  needs: "value",
  write: (field, other) => `${field} ${sign} ${other}`,
});

const onText = (words: string, write: Test["write"]): Test => ({ words, types: ["text"], needs: "value", write });

const alone = (words: string, write: Test["write"], ...types: FieldType[]): Test => ({
  words,
  types,
  needs: "nothing",
  write,
});

export const TESTS = {
  is: compares("is", "==", "text", "number"),
  isNot: compares("is not", "!=", "text", "number"),
  moreThan: compares("is more than", ">", "number"),
  atLeast: compares("is at least", ">=", "number"),
  lessThan: compares("is less than", "<", "number"),
  atMost: compares("is at most", "<=", "number"),
  isInAnyCase: onText("is, in any letter case,", (field, other) => `${field}.lowerAscii() == ${other}.lowerAscii()`),
  contains: onText("contains", (field, other) => `${field}.contains(${other})`),
  startsWith: onText("starts with", (field, other) => `${field}.startsWith(${other})`),
  endsWith: onText("ends with", (field, other) => `${field}.endsWith(${other})`),
  endsNotWith: onText("does not end with", (field, other) => `!${field}.endsWith(${other})`),
  oneOf: { ...compares("is one of", "==", "text", "number"), needs: "list" },
  noneOf: { ...compares("is none of", "==", "text", "number"), needs: "list", isNegated: true },
  said: alone("was written by the customer", (field) => `said(${field})`, "text", "number"),
  notOlder: {
    words: "is not older than",
    types: ["text", "number"],
    needs: "days",
    write: (field, days) => `timestamp(${field}) >= now - duration("${Number(days) * 24}h")`,
  },
  yes: alone("is yes", (field) => `${field} == true`, "flag"),
  no: alone("is no", (field) => `${field} == false`, "flag"),
  empty: alone("is empty", (field) => `${field} == null`, "text", "number", "flag"),
  notEmpty: alone("is not empty", (field) => `${field} != null`, "text", "number", "flag"),
} satisfies Record<string, Test>;

export type TestName = keyof typeof TESTS;

const TEST_NAMES = Object.keys(TESTS) as TestName[];

export const testsFor = (type: FieldType) =>
  TEST_NAMES.filter((name) => type === "unknown" || (TESTS[name] as Test).types.includes(type));

export type Condition = {
  /** If this path runs through a list, each item must pass. */
  field: Path;
  test: TestName;
  other: Operand | null;
  /** Both sides are compared as text, since a number never equals a string. */
  asText: boolean;
  /** The condition also holds if the call leaves out the argument that `field` is in. */
  orAbsent: boolean;
};

export const aCondition = (field: Path, test: TestName, other: Operand | null = null): Condition => ({
  field,
  test,
  other,
  asText: false,
  orAbsent: false,
});

/** A path through a list becomes a loop over that list, in which the value is read from `variable`. */
function looped(path: Path, macro: string, variable: string) {
  const at = path.steps.findIndex(isEach);
  if (at < 0) return { value: writePath(path), around: (test: string) => test };
  const list = writePath({ ...path, steps: path.steps.slice(0, at) });
  return {
    value: variable + writeSteps(path.steps.slice(at + 1)),
    around: (test: string) => `${list}.${macro}(${variable}, ${test})`,
  };
}

function fits(other: Operand | null, { needs, types }: Test) {
  if (needs === "nothing" || other === null) return needs === "nothing" && other === null;
  if (other.type === "field") return needs === (hasEach(other.path) ? "list" : "value");
  if (needs === "days") return other.type === "number" && /^[1-9]\d{0,4}$/.test(other.value);
  return needs === "value" && types.includes(other.type) && other.value !== "";
}

function absence({ root, steps: [name] }: Path) {
  if (root !== "args" || typeof name !== "string") return "";
  return `!${writePresence(name)} || `;
}

/** A condition that is not finished becomes an empty text, which the engine refuses to save. */
export function writeCondition({ field, test: name, other, asText, orAbsent }: Condition) {
  const test: Test = TESTS[name];
  if (!fits(other, test)) return "";
  const left = looped(field, "all", "each");
  const right = other?.type === "field" ? looped(other.path, "exists", "item") : null;
  const literal = other?.type === "text" ? quote(other.value) : other?.type === "number" ? other.value : "";
  const cast = (value: string) => (asText && right ? `string(${value})` : value);

  const compared = test.write(cast(left.value), cast(right?.value ?? literal));
  const whole = left.around((test.isNegated ? "!" : "") + (right?.around(compared) ?? compared));
  return (orAbsent ? absence(field) : "") + whole;
}

const ABSENCE = new RegExp(String.raw`^!(has\(args\.\w+\)|\(${STRING} in args\)) \|\| `);
const OPERAND = String.raw`duration\("(\d+)h"\)|(${STRING})|\b(args|facts|each|item)\b|(-?\d[\d.]*(?:[eE][+-]?\d+)?)`;

/** Lists the fields and values that a text mentions, in order, without regard to what it does with them. */
function operandsIn(cel: string) {
  const operands: Operand[] = [];
  const lists = new Map<string, Path>();
  const pattern = new RegExp(OPERAND, "g");
  for (let match = pattern.exec(cel); match; match = pattern.exec(cel)) {
    const [, hours, text, root, number] = match;
    if (hours) operands.push({ type: "number", value: String(Number(hours) / 24) });
    if (text) operands.push({ type: "text", value: unquote(text) ?? "" });
    if (number) operands.push({ type: "number", value: number });
    if (!root) continue;

    const { steps, end } = readSteps(cel, pattern.lastIndex);
    const [loop = "", variable] = /^\.(?:all|exists)\((each|item), /.exec(cel.slice(end)) ?? [];
    pattern.lastIndex = end + loop.length;
    const start: Path | undefined = root === "args" || root === "facts" ? { root, steps: [] } : lists.get(root);
    if (!start) continue;
    const path = { ...start, steps: [...start.steps, ...steps] };
    if (variable) lists.set(variable, { ...path, steps: [...path.steps, EACH] });
    else if (path.steps.length > 0) operands.push({ type: "field", path });
  }
  return operands;
}

/** Returns null unless the builder would write exactly this text, so that it never changes what someone else wrote. */
export function readCondition(cel: string): Condition | null {
  const [first, other = null] = operandsIn(cel.replace(ABSENCE, ""));
  if (first?.type !== "field") return null;
  const orAbsent = ABSENCE.test(cel);
  const candidates = [false, true].flatMap((asText) =>
    TEST_NAMES.map((test) => ({ field: first.path, test, other, asText, orAbsent })),
  );
  return candidates.find((it) => writeCondition(it) === cel) ?? null;
}
