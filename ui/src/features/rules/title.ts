// A title is text with expressions in braces.
import type { ToolEntry, ToolRow } from "../../backend/types";
import { readableName } from "../../kit/text/format";
import { type Path, writePath } from "./path";
import { ownerAndKeys, wordsOf } from "./words";

/**
 * Splits a title into words, at the even places, and expressions, at the odd ones. Returns null if its braces are
 * nested or unpaired.
 */
export function splitTitle(title: string) {
  const parts = title.split(/\{([^{}]*)\}/);
  return parts.some((it) => /[{}]/.test(it)) ? null : parts;
}

export const joinTitle = (parts: string[]) => parts.map((it, at) => (at % 2 === 1 ? `{${it}}` : it)).join("");

export const withoutBraces = (text: string) => text.replace(/[{}]/g, "");

export const firstTitle = (tool: ToolRow, { amount }: ToolEntry) =>
  withoutBraces(readableName(wordsOf(tool.remote_name ?? tool.name))) + (amount ? " {amount}" : "");

/** The words before a value say what it is, unless it is a name, which speaks for itself. */
function leadOf(path: Path) {
  const { owner, keys } = ownerAndKeys(path);
  const [last = "", before = owner] = keys.toReversed();
  if (/^(name|title|description|email)$/.test(last)) return "";
  return `${withoutBraces(wordsOf(/^(id|number)$/.test(last) && before ? before : last))} `;
}

/** A title that ends in a space or a sign such as # has been made ready for the field, and gets no more words. */
export function titleWith(title: string, path: Path) {
  const lead = /[\s#(]$/.test(title) ? "" : `, ${leadOf(path)}`;
  return `${title}${lead}{${writePath(path)}}`;
}
