import type { Fault, Field, FieldValue } from "../backend/types";
import { itemName, pointerKeys } from "../kit/json/pointer";
import { plural } from "../kit/text/format";

/** One line of a call's arguments. A null value is a required one that is missing. */
export type ArgumentRow = {
  pointer: string;
  name: string;
  depth: number;
  value: FieldValue | null;
  faults: string[];
  /** A diff shows its value. */
  isInDiff?: boolean;
};

const parentOf = (pointer: string) => pointer.slice(0, pointer.lastIndexOf("/"));

export const membersOf = ({ type, value }: Extract<FieldValue, { type: "array" | "object" }>) =>
  type === "array" ? value.map((item, index) => ({ ...item, name: itemName(index) })) : value;

/** Flattens arguments, gives each its faults, and adds a row where a fault points at something absent. */
export function argumentRows(fields: Field[], faults: Fault[] = [], parent = "", depth = 0): ArgumentRow[] {
  const faultsAt = (pointer: string) => faults.filter((it) => it.pointer === pointer).map((it) => it.message);

  const present = fields.flatMap(({ name, pointer, value }) => {
    const row = { pointer, name, depth, value, faults: faultsAt(pointer) };
    const nested = value.type === "array" || value.type === "object";
    return nested ? [row, ...argumentRows(membersOf(value), faults, pointer, depth + 1)] : [row];
  });
  const missing = [...new Set(faults.map((fault) => fault.pointer))]
    .filter((pointer) => pointer && parentOf(pointer) === parent && !fields.some((it) => it.pointer === pointer))
    .map((pointer) => ({
      pointer,
      name: pointerKeys(pointer).at(-1) ?? "",
      depth,
      value: null,
      faults: faultsAt(pointer),
    }));

  return [...present, ...missing];
}

/** A value on one line, as JSON would write it. Lists and objects give only their size. */
export function literal(value: FieldValue) {
  switch (value.type) {
    case "string":
      return `"${value.value}"`;
    case "number":
    case "boolean":
      return String(value.value);
    case "null":
      return "null";
    case "array":
      return `[${plural(value.value.length, "item")}]`;
    case "object":
      return `{${plural(value.value.length, "field")}}`;
  }
}

const WRITTEN = ["/content", "/old", "/new"];

/** The arguments of a write, without the text that its diff shows. A flagged one keeps its row, for the flag. */
export const besideDiff = (rows: ArgumentRow[], isFlagged: (row: ArgumentRow) => boolean): ArgumentRow[] =>
  rows.flatMap((row) => {
    if (!WRITTEN.includes(row.pointer)) return [row];
    return isFlagged(row) ? [{ ...row, isInDiff: true }] : [];
  });
