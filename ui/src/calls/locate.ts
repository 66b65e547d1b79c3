import type { Source } from "../backend/types";

export type Quote = Pick<Source, "before" | "matched" | "after">;

const REACH = 80;

/** A quote of JSON has other spaces and quotation marks than the JSON itself. */
const letters = (text: string) => [...text.replace(/[^\p{L}\p{N}]/gu, "")];

function sharedStart(one: string[], other: string[]) {
  const differing = one.findIndex((letter, at) => letter !== other[at]);
  return differing < 0 ? one.length : differing;
}

/**
 * Splits a whole text where a quote was taken from it: at the occurrence whose surroundings agree best.
 * Null if the text writes the value in another way, as JSON does with its escapes.
 */
export function locate(text: string, { before, matched, after }: Quote): Quote | null {
  const [lead, tail] = [letters(before).reverse(), letters(after)];
  let best = { start: -1, agreement: -1 };
  for (let start = text.indexOf(matched); matched && start >= 0; start = text.indexOf(matched, start + 1)) {
    const end = start + matched.length;
    const agreement =
      sharedStart(lead, letters(text.slice(Math.max(0, start - REACH), start)).reverse()) +
      sharedStart(tail, letters(text.slice(end, end + REACH)));
    if (agreement > best.agreement) best = { start, agreement };
  }
  if (best.start < 0) return null;
  return { before: text.slice(0, best.start), matched, after: text.slice(best.start + matched.length) };
}
