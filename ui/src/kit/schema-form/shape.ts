import { member, referred, type SchemaNode } from "./schemaNode";

/** Inner shapes are made on demand, since a schema may refer to itself. */
export type Property = { name: string; required: boolean; shape: () => Shape };

type Kind =
  | { kind: "text" | "number" | "json" }
  /** Each option is JSON text. */
  | { kind: "choice"; options: string[] }
  | { kind: "list"; item: () => Shape }
  /** `other` is the shape of values under names of one's own choosing. */
  | { kind: "group"; properties: Property[]; other?: () => Shape };

/** A shape says which control a value gets. A value that is too complex for any control is typed as JSON. */
export type Shape = Kind & { nullable: boolean; description: string };

export const ANY_JSON: Shape = { kind: "json", nullable: false, description: "" };

const MAX_HOPS = 16;
const TOO_RICH = ["$ref", "allOf", "anyOf", "oneOf", "prefixItems", "patternProperties"];

const listAt = (node: SchemaNode, key: string) => [member(node, key) ?? []].flat();

/** Returns the options of a choice. It returns none if JavaScript may have rounded one of them. */
function constants(node: SchemaNode) {
  const only = member(node, "const");
  const values = only === undefined ? listAt(node, "enum") : [only];
  const isExact = (it: SchemaNode) =>
    typeof it === "number" ? Math.abs(it) <= Number.MAX_SAFE_INTEGER : it === null || typeof it !== "object";
  return values.every(isExact) ? values : [];
}

export function shapeOf(root: SchemaNode, node: SchemaNode = root, hops = 0): Shape {
  const written = member(node, "description");
  const description = typeof written === "string" ? written : "";
  const branches = ["allOf", "anyOf", "oneOf"].flatMap((key) => listAt(node, key));
  const real = branches.filter((it) => member(it, "type") !== "null");
  const offered = real.map(constants);
  const isChoice = offered.length > 0 && offered.every((it) => it.length > 0) && !member(node, "allOf");
  const values = isChoice ? offered.flat() : constants(node);
  const nullable = real.length < branches.length || listAt(node, "type").includes("null") || values.includes(null);

  const options = values.filter((it) => it !== null).map((it) => JSON.stringify(it));
  if (options.length > 0) return { kind: "choice", options, nullable, description };

  const wrapped = referred(root, node) ?? (real.length === 1 ? real[0] : undefined);
  if (wrapped !== undefined && !member(node, "properties") && hops < MAX_HOPS) {
    const inner = shapeOf(root, wrapped, hops + 1);
    return { ...inner, nullable: nullable || inner.nullable, description: description || inner.description };
  }
  const isUnion = real.length > 1 && !member(node, "properties") && !member(node, "allOf") && hops === 0;
  const union = isUnion ? unionOf(real.map((it) => shapeOf(root, it, 1))) : null;
  return { ...(union ?? kindOf(root, node)), nullable, description };
}

/** Merges alternative objects into one form with all their fields. The engine checks which fields go together. */
function unionOf(alternatives: Shape[]): Kind | null {
  const groups = alternatives.filter((it) => it.kind === "group");
  if (groups.length < alternatives.length) return null;
  const all = groups.flatMap((it) => it.properties);
  const properties = [...new Set(all.map((it) => it.name))].map((name) => {
    const same = all.filter((it) => it.name === name);
    const required = same.length === groups.length && same.every((it) => it.required);
    return { name, required, shape: () => eitherOf(same.map((it) => it.shape())) };
  });
  return { kind: "group", properties };
}

function eitherOf([first = ANY_JSON, ...others]: Shape[]): Shape {
  if (others.length === 0) return first;
  if (others.some((it) => it.kind !== first.kind)) return ANY_JSON;
  if (first.kind === "text" || first.kind === "number") return first;
  if (first.kind !== "choice") return ANY_JSON;
  return {
    ...first,
    options: [...new Set([first, ...others].flatMap((it) => (it.kind === "choice" ? it.options : [])))],
  };
}

function kindOf(root: SchemaNode, node: SchemaNode): Kind {
  const properties = member(node, "properties");
  const types = listAt(node, "type").filter((it) => it !== "null");
  if (types.length > 1 || TOO_RICH.some((key) => member(node, key) !== undefined)) return { kind: "json" };

  switch (types[0] ?? (properties && "object")) {
    case "string":
      return { kind: "text" };
    case "number":
    case "integer":
      return { kind: "number" };
    case "boolean":
      return { kind: "choice", options: ["true", "false"] };
    case "array":
      return { kind: "list", item: () => shapeOf(root, member(node, "items") ?? true) };
    case "object": {
      const named = Object.keys(properties ?? {}).map((name) => ({
        name,
        required: listAt(node, "required").includes(name),
        shape: () => shapeOf(root, member(properties, name)),
      }));
      const other = member(node, "additionalProperties");
      if (member(other, "type")) return { kind: "group", properties: named, other: () => shapeOf(root, other) };
      return named.length > 0 ? { kind: "group", properties: named } : { kind: "json" };
    }
    default:
      return { kind: "json" };
  }
}
