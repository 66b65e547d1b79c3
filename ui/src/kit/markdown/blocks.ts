const OPENING_FENCE = /^( {0,3})(`{3,}(?!.*`)|~{3,})/;
const CLOSING_FENCE = /^ {0,3}(`+|~+)\s*$/;
/** Indented text and list items may belong to what came before the blank line. */
const CONTINUATION = /^(\s|[-*+](\s|$)|\d+[.)](\s|$))/;
/** This matches the definition of a link or a footnote, which another block may use. */
const DEFINITION = /^ {0,3}\[[^\]\n]+\]:/m;

export const hasDefinition = (text: string) => DEFINITION.test(text);

/**
 * Cuts Markdown into blocks that parse the same by themselves, so that only the end of a growing text is parsed again.
 */
export function blocks(text: string) {
  if (hasDefinition(text)) return [{ at: 0, text }];

  const starts = [0];
  let fence: string | undefined;
  let indent = "";
  let afterBlank = false;
  let at = 0;
  for (const line of text.split("\n")) {
    if (fence) {
      // This line ends the fence only if the fence is in a list. Only a parser can tell, so the rest stays one block.
      if (line.trim() && !line.startsWith(indent)) break;
      if (CLOSING_FENCE.exec(line)?.[1]?.startsWith(fence)) fence = undefined;
    } else {
      if (afterBlank && line && !CONTINUATION.test(line)) starts.push(at);
      [, indent = "", fence] = OPENING_FENCE.exec(line) ?? [];
    }
    afterBlank = line.trim() === "";
    at += line.length + 1;
  }
  return starts.map((start, position) => ({ at: start, text: text.slice(start, starts[position + 1]) }));
}
