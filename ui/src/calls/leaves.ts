import type { Field, FieldValue } from "../backend/types";
import { itemName } from "../kit/json/pointer";
import { argumentLabel, plainLabel } from "./labels";

/** A leaf is a value that holds no others. An empty list or object is one too, so that it is not lost. */
export type Leaf = { pointer: string; label: string; value: FieldValue };

type Labeller = (name: string, siblings: string[]) => string;

function leavesBelow(value: FieldValue, pointer: string, label: string, labelOf: Labeller): Leaf[] {
  if ((value.type !== "array" && value.type !== "object") || value.value.length === 0) {
    return [{ pointer, label, value }];
  }
  const names = value.value.map((it) => it.name);
  return value.value.flatMap((member, index) => {
    const own = value.type === "array" ? itemName(index) : labelOf(member.name, names);
    const isOnlyItem = value.type === "array" && names.length === 1;
    const path = [label, own].filter(Boolean).join(value.type === "array" ? " " : " › ");
    return leavesBelow(member.value, member.pointer, isOnlyItem ? label : path, labelOf);
  });
}

export const argumentLeaves = (fields: Field[]) =>
  fields.length === 0 ? [] : leavesBelow({ type: "object", value: fields }, "", "", argumentLabel);

/** A record's identifiers are shown as they are, so their labels keep the word "ID". */
export const recordLeaves = (record: FieldValue) => leavesBelow(record, "", "", plainLabel);

/** Says whether `pointer` is `outer`, or a part of it. */
export const isWithin = (pointer: string, outer: string) => pointer === outer || pointer.startsWith(`${outer}/`);
