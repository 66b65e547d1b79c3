import { create } from "zustand";
import { backend } from "../../backend/methods";
import type { CallId } from "../../backend/types";

/** A note that is being typed is kept outside the card, because checking the outcome may open another page. */
const useAll = create<Record<CallId, string | undefined>>(() => ({}));

export const useDraftNote = (call: CallId) => useAll((all) => all[call] ?? "");

export const setDraftNote = (call: CallId, text: string) => useAll.setState({ [call]: text });

const saving = new Map<CallId, Promise<void>>();

async function save(call: CallId) {
  const text = useAll.getState()[call]?.trim();
  if (!text) return;
  await backend.addNote(call, text);
  setDraftNote(call, "");
}

/** Saves the call's typed note, if it has one. A save that is under way is joined, so that no note is added twice. */
export function saveDraftNote(call: CallId) {
  const saved = saving.get(call) ?? save(call).finally(() => saving.delete(call));
  saving.set(call, saved);
  return saved;
}
