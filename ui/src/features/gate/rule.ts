import type { JsonValue } from "../../backend/types";
import { parseExact } from "../../kit/json/exactJson";
import { shapeOf } from "../../kit/schema-form/shape";
import { readNumber } from "../../kit/text/typedNumber";

export type RuleField = { name: string; type: "number" | "text" | "flag" | "other" };
export type Rule = { field: string; operator: string; value: string };

const EQUALITY = { "==": "is", "!=": "is not" };

export const OPERATORS: Record<RuleField["type"], Record<string, string>> = {
  number: { ">": "is more than", ">=": "is at least", "<": "is less than", "<=": "is at most", ...EQUALITY },
  text: {
    ...EQUALITY,
    contains: "contains",
    startsWith: "starts with",
    endsWith: "ends with",
    "!endsWith": "does not end with",
  },
  flag: { "== true": "is yes", "== false": "is no" },
  other: {},
};

/** Lists a schema's fields for the rule builder, which can test all but those of type "other". */
export function ruleFields(schema: JsonValue): RuleField[] {
  const whole = shapeOf(schema);
  if (whole.kind !== "group") return [];
  return whole.properties.flatMap(({ name, shape }): RuleField[] => {
    const it = shape();
    if (it.kind === "text" || it.kind === "number") return [{ name, type: it.kind }];
    if (it.kind !== "choice") return [{ name, type: "other" }];
    if (it.options.every((option) => option.startsWith('"'))) return [{ name, type: "text" }];
    return [{ name, type: it.options.every((option) => option === "true" || option === "false") ? "flag" : "other" }];
  });
}

const RESERVED = /^(in|true|false|null)$/;

const pathTo = (name: string) =>
  /^[a-z_]\w*$/i.test(name) && !RESERVED.test(name) ? `args.${name}` : `args[${JSON.stringify(name)}]`;

export function writeRule(
  { field, operator, value }: Rule,
  type: RuleField["type"],
): { cel: string } | { error: string } {
  const path = pathTo(field);
  if (type === "flag") return { cel: `${path} ${operator}` };
  if (type === "number") {
    const reading = readNumber(value);
    return "error" in reading ? reading : { cel: `${path} ${operator} ${reading.json}` };
  }
  if (value === "") return { error: "Enter a value." };
  const text = JSON.stringify(value);
  if (operator in EQUALITY) return { cel: `${path} ${operator} ${text}` };
  return { cel: operator.startsWith("!") ? `!${path}.${operator.slice(1)}(${text})` : `${path}.${operator}(${text})` };
}

/** CEL has escapes that JSON lacks. A string with one of those only loses its quotation marks. */
function unquoted(text: string) {
  const value = parseExact(text);
  return value?.type === "string" ? value.value : text.slice(1, -1);
}

function lastValue(cel: string) {
  const [, text, number = ""] = [...cel.matchAll(/("(?:\\.|[^"\\])*")| (-?[\d.][\d.e+-]*)$/gi)].at(-1) ?? [];
  return text ? unquoted(text) : number;
}

/** Parses CEL into a rule for the builder. Returns null unless the builder would write exactly this text. */
export function readRule(cel: string, fields: RuleField[]): Rule | null {
  const value = lastValue(cel);
  for (const { name, type } of fields) {
    for (const operator of Object.keys(OPERATORS[type])) {
      const rule = { field: name, operator, value: type === "flag" ? "" : value };
      const written = writeRule(rule, type);
      if ("cel" in written && written.cel === cel) return rule;
    }
  }
  return null;
}
