import type { Fault, FieldValue } from "../../backend/types";
import { indented, parseExact, writeExact } from "../json/exactJson";
import { pointerBelow } from "../json/pointer";
import { readNumber } from "../text/typedNumber";
import { ANY_JSON, type Shape } from "./shape";

export type Member = { name: string; entry: Entry };

/** A form value is what a control holds, which may not be valid JSON yet. */
export type Entry =
  | { kind: "null" }
  | { kind: "text" | "choice" | "json"; text: string }
  /** `given` is the number's original JSON. While the text equals it, it is sent unchanged. */
  | { kind: "number"; text: string; given?: string }
  | { kind: "list"; items: Entry[] }
  | { kind: "group"; members: Member[] };

export const shapeOfMember = (shape: Shape, name: string) =>
  (shape.kind === "group" && shape.properties.find((it) => it.name === name)?.shape()) ||
  (shape.kind === "group" && shape.other?.()) ||
  ANY_JSON;

export const shapeBelow = (shape: Shape, key: string) =>
  shape.kind === "list" ? shape.item() : shapeOfMember(shape, key);

/** A value that does not fit its control is kept as JSON, so that nothing is lost. */
export function entryOf(shape: Shape, value: FieldValue): Entry {
  if (value.type === "null" && shape.nullable) return { kind: "null" };
  if (shape.kind === "text" && value.type === "string") return { kind: "text", text: value.value };
  if (shape.kind === "number" && value.type === "number") {
    return { kind: "number", text: value.value, given: value.value };
  }
  if (shape.kind === "list" && value.type === "array") {
    return { kind: "list", items: value.value.map((it) => entryOf(shape.item(), it.value)) };
  }
  if (shape.kind === "group" && value.type === "object") {
    const members = value.value.map(({ name, value }) => ({ name, entry: entryOf(shapeOfMember(shape, name), value) }));
    return { kind: "group", members };
  }
  const text = writeExact(value);
  if (shape.kind === "choice" && shape.options.includes(text)) return { kind: "choice", text };
  return { kind: "json", text: indented(text) };
}

/**
 * Makes an empty value. A group gets its required members, except for nested groups, since a schema can be recursive.
 */
export function blankEntry(shape: Shape): Entry {
  if (shape.kind === "list") return { kind: "list", items: [] };
  if (shape.kind !== "group") return { kind: shape.kind, text: "" };
  const needed = shape.properties.filter((it) => it.required && it.shape().kind !== "group");
  return { kind: "group", members: needed.map((it) => ({ name: it.name, entry: blankEntry(it.shape()) })) };
}

export const readingOf = ({ text, given }: Entry & { kind: "number" }) =>
  text === given ? { json: text } : readNumber(text);

/** Writes a form's value as JSON. `json` is null while any part of it has an error. */
export function writeEntry(whole: Entry): { json: string | null; faults: Fault[] } {
  const faults: Fault[] = [];

  function write(entry: Entry, pointer: string): string {
    const refuse = (message: string) => {
      faults.push({ pointer, message });
      return "";
    };
    switch (entry.kind) {
      case "null":
        return "null";
      case "text":
        return JSON.stringify(entry.text);
      case "choice":
        return entry.text || refuse("Choose a value.");
      case "json":
        return parseExact(entry.text) ? entry.text : refuse("This is not valid JSON, or it names a key twice.");
      case "number": {
        const reading = readingOf(entry);
        return "json" in reading ? reading.json : refuse(reading.fault);
      }
      case "list":
        return `[${entry.items.map((item, index) => write(item, pointerBelow(pointer, index))).join(", ")}]`;
      case "group": {
        const pair = ({ name, entry }: Member) =>
          `${JSON.stringify(name)}: ${write(entry, pointerBelow(pointer, name))}`;
        return `{${entry.members.map(pair).join(", ")}}`;
      }
    }
  }

  const json = write(whole, "");
  return { json: faults.length > 0 ? null : json, faults };
}
