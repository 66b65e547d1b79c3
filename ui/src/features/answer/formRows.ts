import type { Field, FieldValue } from "../../backend/types";
import { readableName } from "../../kit/text/format";

/**
 * A row with no `text` is a heading for the rows below. If `isBlank` is set, `text` is a placeholder such as "No
 * value".
 */
export type FormRow = { pointer: string; name: string; depth: number; text: string; isBlank: boolean };

function words(value: FieldValue) {
  if (value.type === "null") return null;
  if (value.type === "boolean") return value.value ? "Yes" : "No";
  if (value.type === "array" || value.type === "object") return value.value.length > 0 ? "" : null;
  return value.value || null;
}

function rowsOf({ name, pointer, value }: Field, depth: number): FormRow[] {
  const text = words(value);
  const blank = value.type === "null" ? "No value" : "Empty";
  return [{ pointer, name, depth, text: text ?? blank, isBlank: text === null }, ...rowsWithin(value, depth + 1)];
}

function rowsWithin(value: FieldValue, depth: number) {
  if (value.type !== "array" && value.type !== "object") return [];
  return value.value.flatMap((field, at) =>
    rowsOf({ ...field, name: value.type === "array" ? `${at + 1}.` : readableName(field.name) }, depth),
  );
}

/** Flattens an answer into the rows of a form. */
export function formRows(value: FieldValue) {
  const rows = rowsWithin(value, 0);
  return rows.length > 0 ? rows : rowsOf({ name: "Value", pointer: "", value }, 0);
}
