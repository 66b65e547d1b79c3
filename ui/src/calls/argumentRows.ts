import type { Field, FieldValue, SchemaError } from "../backend/types";
import { itemName, pointerKeys } from "../kit/json/pointer";
import { plural } from "../kit/text/format";

/** A row is one line of a call's arguments. Its value is null if a required argument is missing. */
export type ArgumentRow = {
  pointer: string;
  name: string;
  depth: number;
  value: FieldValue | null;
  faults: string[];
  /** The row leaves out its value, because a diff shows it. */
  isInDiff?: boolean;
};

const parentOf = (pointer: string) => pointer.slice(0, pointer.lastIndexOf("/"));

export const membersOf = ({ type, value }: Extract<FieldValue, { type: "array" | "object" }>) =>
  type === "array" ? value.map((item, index) => ({ ...item, name: itemName(index) })) : value;

/** Flattens arguments into rows with their validation errors. It adds a row for each error about a missing argument. */
export function argumentRows(fields: Field[], faults: SchemaError[] = [], parent = "", depth = 0): ArgumentRow[] {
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

/** Writes a value on one line, much as JSON would. For a list or an object it gives only the size. */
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

/** Says whether an argument of a file tool holds the text that its diff shows. */
export const isWritten = (pointer: string) => ["/content", "/old", "/new"].includes(pointer);

/**
 * Removes the arguments of a file write that its diff already shows. A flagged argument keeps its row, to show the
 * flag.
 */
export const besideDiff = (rows: ArgumentRow[], isFlagged: (row: ArgumentRow) => boolean): ArgumentRow[] =>
  rows.flatMap((row) => {
    if (!isWritten(row.pointer)) return [row];
    return isFlagged(row) ? [{ ...row, isInDiff: true }] : [];
  });
