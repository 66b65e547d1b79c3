/** This matches characters that draw nothing, look like a space without being one, or change the direction of text. */
const HIDDEN = /(?! )[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Z}\p{Default_Ignorable_Code_Point}\u2800\uFFFC]/gu;

export type Piece = { at: number; text: string; hidden: boolean };

const codePoint = (character: string) => `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;

/** Splits text into visible pieces and the code points of invisible ones. Characters in `allowed` stay as they are. */
export function reveal(text: string, allowed = ""): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  for (const { 0: character, index } of text.matchAll(HIDDEN)) {
    if (allowed.includes(character)) continue;
    const last = pieces.at(-1);
    if (index > at) pieces.push({ at, text: text.slice(at, index), hidden: false });
    // Adjacent invisible characters share one piece, so that thousands of them do not become thousands of elements.
    if (index === at && last?.hidden) last.text += ` ${codePoint(character)}`;
    else pieces.push({ at: index, text: codePoint(character), hidden: true });
    at = index + character.length;
  }
  if (at < text.length) pieces.push({ at, text: text.slice(at), hidden: false });
  return pieces;
}

/** Works like `reveal`, but returns a string, for places that take only plain text. */
export const revealInline = (text: string) =>
  reveal(text)
    .map((piece) => (piece.hidden ? `[${piece.text}]` : piece.text))
    .join("");
