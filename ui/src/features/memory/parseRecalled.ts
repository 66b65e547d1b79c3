export type Found = { source: string; text: string; untrusted?: string[] };

export type RecallAnswer = { note: string | null; passages: Found[]; memories: Found[] };

const isTextList = (list: unknown) => Array.isArray(list) && list.every((it) => typeof it === "string");

const isFoundList = (list: unknown): list is Found[] =>
  Array.isArray(list) &&
  list.every(
    (it) =>
      typeof it?.source === "string" &&
      typeof it.text === "string" &&
      (it.untrusted === undefined || isTextList(it.untrusted)),
  );

/** Parses the result of a call to `recall`. Returns null if the text is anything else. */
export function parseRecalled(result: string): RecallAnswer | null {
  try {
    const { note, passages, memories } = JSON.parse(result);
    if (!isFoundList(passages) || !isFoundList(memories)) return null;
    return { note: typeof note === "string" ? note : null, passages, memories };
  } catch {
    return null;
  }
}
