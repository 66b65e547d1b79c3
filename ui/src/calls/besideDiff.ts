import type { ArgumentRow } from "./argumentRows";

const WRITTEN = ["/content", "/old", "/new"];

/** The arguments of a write, without the text that its diff shows. A flagged one keeps its row, for the flag. */
export const besideDiff = (rows: ArgumentRow[], isFlagged: (row: ArgumentRow) => boolean): ArgumentRow[] =>
  rows.flatMap((row) => {
    if (!WRITTEN.includes(row.pointer)) return [row];
    return isFlagged(row) ? [{ ...row, isInDiff: true }] : [];
  });
