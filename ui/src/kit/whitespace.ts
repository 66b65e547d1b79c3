export type Stretch = { at: number; text: string; blank?: "tabs" | "spaces" };

/** Splits a line around its tabs and its trailing spaces. Adjacent tabs, or adjacent spaces, stay together. */
export function splitBlanks(line: string): Stretch[] {
  const end = line.trimEnd().length;
  const stretches: Stretch[] = [];
  let at = 0;
  for (const { 0: text, index } of line.matchAll(/\t+| +/g)) {
    const blank = text.startsWith("\t") ? "tabs" : "spaces";
    if (blank === "spaces" && index < end) continue;
    if (index > at) stretches.push({ at, text: line.slice(at, index) });
    stretches.push({ at: index, text, blank });
    at = index + text.length;
  }
  if (at < line.length) stretches.push({ at, text: line.slice(at) });
  return stretches;
}
