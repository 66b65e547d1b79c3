// A long block is cut into pieces that stay the same as it grows, so that only the last piece is rendered again.

const PIECE_LENGTH = 800;

const FENCED = /^(`{3,}|~{3,}) *([^\s`]*)[^\n`]*\n/;
const TABLE_HEAD = /^\|.*\n\|[ :|-]*-[ :|-]*\n/;
/** No piece starts at an item numbered 1, because a list whose items are all numbered 1 would restart its count. */
const LIST_ITEM = /^([-*+]|(?!1\D)\d+[.)]) /;
const FENCE_AT_MARGIN = /^(```|~~~)/m;

/** Cuts before a line that `mayStart` a piece, once the piece so far is long enough. */
function cut(text: string, mayStart: (line: string, length: number) => boolean) {
  const starts = [0];
  let start = 0;
  let at = 0;
  for (const line of text.split("\n")) {
    if (at - start >= PIECE_LENGTH && mayStart(line, at - start)) {
      start = at;
      starts.push(at);
    }
    at += line.length + 1;
  }
  return starts.map((from, position) => ({ at: from, text: text.slice(from, starts[position + 1]) }));
}

/** Code is cut before an unindented line if possible, since such a line is seldom inside a string or a comment. */
export const codePieces = (source: string) =>
  cut(source, (line, length) => /^\S/.test(line) || length >= 3 * PIECE_LENGTH);

export const listPieces = (block: string) =>
  FENCE_AT_MARGIN.test(block) ? [{ at: 0, text: block }] : cut(block, (line) => LIST_ITEM.test(line));

/**
 * Repeats the header in each piece, so that it parses as a table. Returns null unless the block is exactly one table.
 */
export function tablePieces(block: string) {
  const head = TABLE_HEAD.exec(block)?.[0];
  if (!head || /\n[^|]/.test(block.trimEnd())) return null;
  const [titles = 0, rules = 0] = head.split("\n").map(
    (line) =>
      line
        .trim()
        .replace(/\\\||\|$/g, "")
        .split("|").length,
  );
  if (titles !== rules) return null;
  return cut(block.slice(head.length), (line) => line !== "").map(({ at, text }) => ({ at, text: head + text }));
}

/** Returns null unless the block is exactly one code fence, open or closed. */
export function fencedCode(block: string) {
  const [opening, fence, language] = FENCED.exec(block) ?? [];
  if (!opening || !fence) return null;
  const rest = block.slice(opening.length);
  const closing = new RegExp(`^ {0,3}${fence}${fence[0]}*[ \\t]*$`, "m").exec(rest);
  if (closing && rest.slice(closing.index + closing[0].length).trim()) return null;
  return { language: language || undefined, source: rest.slice(0, closing?.index).replace(/\r?\n$/, "") };
}
