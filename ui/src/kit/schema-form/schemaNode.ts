import type { JsonValue } from "../../backend/types";
import { pointerKeys } from "../json/pointer";

/** A node is a part of a schema, and may be absent. */
export type SchemaNode = JsonValue | undefined;

export const member = (node: SchemaNode, key: string): SchemaNode =>
  typeof node === "object" && node !== null && Object.hasOwn(node, key) ? Reflect.get(node, key) : undefined;

/** Returns the node that a local `$ref` points at, if this node has one. */
export function referred(root: SchemaNode, node: SchemaNode) {
  const ref = member(node, "$ref");
  return typeof ref === "string" && /^#(\/|$)/.test(ref)
    ? pointerKeys(ref).reduce<SchemaNode>(member, root)
    : undefined;
}
