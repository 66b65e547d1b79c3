import type { Source } from "../backend/types";

export type Quote = Pick<Source, "before" | "matched" | "after">;

const REACH = 80;

/** Only letters and digits are compared, because a quote from JSON has different spaces and quotation marks. */
const letters = (text: string) => [...text.replace(/[^\p{L}\p{N}]/gu, "")];

function sharedStart(one: string[], other: string[]) {
  const differing = one.findIndex((letter, at) => letter !== other[at]);
  return differing < 0 ? one.length : differing;
}

/**
 * Splits a text at the place that a quote came from, which is the occurrence whose surroundings match best. Returns
 * null if the text spells the value differently, as JSON does with escapes.
 */
export function locate(text: string, { before, matched, after }: Quote): Quote | null {
  const lead = letters(before).reverse();
  const tail = letters(after);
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
