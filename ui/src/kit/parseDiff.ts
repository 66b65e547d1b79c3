/** `before` and `after` number a line in the old text and in the new. A `gap` stands for lines that are left out. */
export type DiffLine = {
  kind: "added" | "removed" | "same" | "gap" | "note";
  text: string;
  before?: number;
  after?: number;
};

const HEADER = /^--- [^\n]*\n\+\+\+ ([^\n]*)\n?/;
const HUNK = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@/;

/** Reads a unified diff of one text, with or without its header. A line that it does not know is kept, as a note. */
export function parseDiff(diff: string) {
  const [header = "", path = null] = HEADER.exec(diff) ?? [];
  const body = diff.slice(header.length).replace(/\n$/, "");
  const lines: DiffLine[] = [];
  let before = 1;
  let after = 1;

  for (const line of body ? body.split("\n") : []) {
    const hunk = HUNK.exec(line);
    const text = line.slice(1);
    if (hunk) {
      const skipped = Number(hunk[1]) - before;
      if (skipped > 0) lines.push({ kind: "gap", text: `${skipped} unchanged ${skipped === 1 ? "line" : "lines"}` });
      before = Number(hunk[1]);
      after = Number(hunk[2]);
    } else if (line.startsWith("+")) lines.push({ kind: "added", text, after: after++ });
    else if (line.startsWith("-")) lines.push({ kind: "removed", text, before: before++ });
    else if (line.startsWith(" ")) lines.push({ kind: "same", text, before: before++, after: after++ });
    else lines.push({ kind: "note", text: line.replace(/^\\ /, "") });
  }

  const total = (kind: DiffLine["kind"]) => lines.filter((it) => it.kind === kind).length;
  return { path, lines, added: total("added"), removed: total("removed") };
}
