import type { JsonValue } from "../../backend/types";
import { pointerKeys } from "../../kit/json/pointer";
import { member, referred, type SchemaNode } from "../../kit/schema-form/schemaNode";

const BOUNDS = { minimum: "≥", exclusiveMinimum: ">", maximum: "≤", exclusiveMaximum: "<" };

/**
 * Says in a few words what a schema requires of one argument. It is only a hint, and the engine does the validating.
 */
export function expectation(schema: JsonValue, pointer: string) {
  const resolve = (node: SchemaNode) => referred(schema, node) ?? node;

  let node = resolve(schema);
  let required = false;
  for (const key of pointerKeys(pointer)) {
    required = [member(node, "required")].flat().includes(key);
    node = resolve(member(member(node, "properties"), key) ?? member(node, "items"));
  }

  const choices = member(node, "enum");
  const kinds = Array.isArray(choices) ? choices.map((it) => JSON.stringify(it)) : [member(node, "type") ?? []].flat();
  const bounds = Object.entries(BOUNDS).flatMap(([keyword, sign]) => {
    const bound = member(node, keyword);
    return typeof bound === "number" ? [`${sign} ${bound}`] : [];
  });
  const shape = [kinds.join(" or "), ...bounds].join(" ").trim();
  return [shape, required && "required"].filter(Boolean).join(", ");
}
