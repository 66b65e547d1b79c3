const PIECE = /'([^']*)'|"((?:\\[\s\S]|[^"\\])*)"|(\\\r?\n)|\\([\s'"])|(\s+)|([\s\S])/g;
const SHELL_ONLY = /^[|&;<>`$]$/;

const ADD_BELOW = "Start with the program, and add each NAME=value as a variable below.";

/**
 * Splits a line into words as a shell would. A backslash that escapes no space or quote stays, since Windows paths have
 * them.
 */
export function splitCommand(line: string, variableError = ADD_BELOW): { words: string[] } | { error: string } {
  const words: string[] = [];
  let word: string | null = null;
  for (const [, single, double, continuation, escaped, space, plain] of `${line} `.matchAll(PIECE)) {
    if (continuation) continue;
    if (plain === "'" || plain === '"') return { error: "A quotation mark is not closed." };
    if (plain && SHELL_ONLY.test(plain)) {
      return { error: `No shell runs this, so ${plain} does nothing. If it is part of a word, put that in quotes.` };
    }
    if (space) {
      if (word !== null) words.push(word);
      word = null;
    } else {
      const unescapedDouble = double?.replace(/\\(["\\])|\\\r?\n/g, "$1");
      word = (word ?? "") + (single ?? unescapedDouble ?? escaped ?? plain);
    }
  }
  if (/^\w+=/.test(words[0] ?? "")) return { error: variableError };
  return { words };
}

export const joinCommand = (words: string[]) =>
  words.map((word) => (/^[\w@%+=:,./~-]+$/.test(word) ? word : `"${word.replace(/["\\]/g, "\\$&")}"`)).join(" ");
