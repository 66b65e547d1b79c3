/** The cursor says which question is open. `vanished` is the previous one, if that left the queue while it was open. */
export type Cursor = { asked: number | null; position: number; vanished: number | null };

/** Keeps the cursor on its question while others come and go. If that question goes, the one in its place opens. */
export function follow(cursor: Cursor, questions: number[]): Cursor {
  const found = questions.indexOf(cursor.asked ?? -1);
  if (found >= 0) return found === cursor.position ? cursor : { ...cursor, position: found };
  return { ...moveTo(cursor.position, questions), vanished: cursor.asked };
}

export function moveTo(wanted: number, questions: number[]): Cursor {
  const position = Math.max(0, Math.min(wanted, questions.length - 1));
  return { asked: questions[position] ?? null, position, vanished: null };
}
