// Lists the values that a rule can read: the arguments of the example call, and the fields of its facts.
import type { FactView, Field, FieldValue, JsonValue } from "../../backend/types";
import { parseExact, parseFields } from "../../kit/json/exactJson";
import { type Shape, shapeOf } from "../../kit/schema-form/shape";
import type { FieldType } from "./condition";
import { argumentPath, EACH, hasEach, type Path, type Step, writePath } from "./path";

export type RuleField = {
  path: Path;
  /** This is the path as text, which is CEL unless the path runs through each item of a list. */
  id: string;
  type: FieldType;
  /** These are the values in the example. There are several for a list, and none for null. */
  values: string[];
};

export type Parameter = { name: string; type: FieldType; required: boolean; description: string };

/** These bounds keep the lists of fields usable when a lookup answers with megabytes. */
const MAX_FIELDS = 400;
const MAX_ITEMS = 200;
const MAX_DEPTH = 8;

const TYPES = { string: "text", number: "number", boolean: "flag", null: "unknown" } as const;

function typeOfShape(shape: Shape): FieldType {
  if (shape.kind === "text" || shape.kind === "number") return shape.kind;
  if (shape.kind !== "choice") return "unknown";
  if (shape.options.every((it) => it.startsWith('"'))) return "text";
  return shape.options.every((it) => it === "true" || it === "false") ? "flag" : "unknown";
}

export function parametersOf(schema: JsonValue): Parameter[] {
  const whole = shapeOf(schema);
  if (whole.kind !== "group") return [];
  return whole.properties.map(({ name, required, shape }) => {
    const it = shape();
    return { name, required, type: typeOfShape(it), description: it.description };
  });
}

const isSameScalar = (a: FieldValue, b: FieldValue) =>
  (a.type === "string" || a.type === "number") && a.type === b.type && a.value === b.value;

export const isIdKey = (key: string) => /(^|_)(id|sku|number|code)$|Id$/.test(key);

/** Finds the one item of a list that has an argument's value as its identifier. */
function namedItem(items: Field[], args: Field[]) {
  const found = items.flatMap(({ value: item }) => {
    const ids = item.type === "object" ? item.value.filter((it) => isIdKey(it.name)) : [];
    return ids.flatMap((id) =>
      args
        .filter((argument) => isSameScalar(argument.value, id.value))
        .map((argument) => ({ item, step: { type: "named", key: id.name, argument: argument.name } as const })),
    );
  });
  // An identifier that several items share, such as their order's, picks none of them.
  return found.find(({ step }) => found.filter((it) => it.step.key === step.key).length === 1);
}

/** `args` are the arguments by which an item of a list may be picked. */
function fieldsIn(start: Path, whole: FieldValue, args: Field[]) {
  const fields = new Map<string, RuleField>();
  // The walk is breadth first, so that the bound on fields cuts off the deepest.
  const queue = [{ path: start, value: whole }];
  for (const { path, value } of queue) {
    const visit = (step: Step, inner: FieldValue) => {
      if (path.steps.length < MAX_DEPTH) queue.push({ path: { ...path, steps: [...path.steps, step] }, value: inner });
    };
    if (value.type === "object") {
      for (const it of value.value.slice(0, MAX_FIELDS)) visit(it.name, it.value);
    } else if (value.type === "array") {
      if (hasEach(path)) continue;
      const named = namedItem(value.value, args);
      if (named) visit(named.step, named.item);
      for (const it of value.value.slice(0, MAX_ITEMS)) visit(EACH, it.value);
    } else {
      const id = writePath(path);
      const field = fields.get(id) ?? { path, id, type: "unknown", values: [] };
      if (value.type !== "null") {
        field.type = TYPES[value.type];
        field.values.push(String(value.value));
      }
      if (fields.size < MAX_FIELDS) fields.set(id, field);
    }
  }
  return [...fields.values()];
}

/** An argument that the example leaves out is listed too, with no value. */
export function fieldsOf(parameters: Parameter[], example: string, facts: FactView[]): RuleField[] {
  const args = parseFields(example) ?? [];
  const given = fieldsIn({ root: "args", steps: [] }, { type: "object", value: args }, []);
  const absent = parameters
    .filter(({ name }) => !args.some((it) => it.name === name))
    .map(({ name, type }) => ({ path: argumentPath(name), id: writePath(argumentPath(name)), type, values: [] }));
  const ofFacts = facts.flatMap(({ name, json }) => {
    const answer = json === null ? null : parseExact(json);
    return answer ? fieldsIn({ root: "facts", steps: [name] }, answer, args) : [];
  });
  return [...given, ...absent, ...ofFacts];
}

export const fieldAt = (fields: RuleField[], path: Path) => {
  const id = writePath(path);
  return fields.find((it) => it.id === id);
};

/** Whether a call may leave out the argument that a path is in. */
export const isOptional = ({ root, steps }: Path, parameters: Parameter[]) =>
  root === "args" && parameters.some((it) => it.name === steps[0] && !it.required);

export const isArgument = ({ path }: RuleField) => path.root === "args";
export const isSingle = ({ path }: RuleField) => !hasEach(path);
export const factOf = ({ path }: RuleField) => (path.root === "facts" ? String(path.steps[0]) : null);
export const lastKey = ({ steps }: Path) => steps.findLast((step) => typeof step === "string") ?? "";
