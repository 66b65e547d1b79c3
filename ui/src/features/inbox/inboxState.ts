import { create } from "zustand";
import type { PendingCall } from "../../backend/types";
import { EVERY_CALL, type Filter, filtered, type Sort } from "./queueView";
import { askedOf } from "./together";

type InboxState = {
  filter: Filter;
  sort: Sort;
  /** This is the question whose card was last open. */
  lastOpen: number | null;
  /** This counts the times that a card was opened from outside the queue, which then starts again at `lastOpen`. */
  jumps: number;
  /** The selection holds questions and not calls, so neither a later call nor one that is asked again can be in it. */
  selected: ReadonlySet<number>;
};

/** The state is kept outside the page, so that a person who follows a source into its chat comes back to the same. */
export const useInbox = create<InboxState>(() => ({
  filter: EVERY_CALL,
  sort: "oldest",
  lastOpen: null,
  jumps: 0,
  selected: new Set(),
}));

/** A new filter drops the selection, so that no call is selected out of sight. */
export const setFilter = (filter: Filter) => useInbox.setState({ filter, lastOpen: null, selected: new Set() });

export const setSort = (sort: Sort) => useInbox.setState({ sort, lastOpen: null });

/** Opens a call's card, and clears a filter that would hide it. */
export function jumpTo(pending: PendingCall) {
  const { filter, jumps } = useInbox.getState();
  if (filtered([pending], filter, Date.now()).length === 0) setFilter(EVERY_CALL);
  useInbox.setState({ lastOpen: askedOf(pending.call), jumps: jumps + 1 });
}

export const select = (questions: number[]) => useInbox.setState({ selected: new Set(questions) });

export function toggleSelected(asked: number) {
  const selected = new Set(useInbox.getState().selected);
  if (!selected.delete(asked)) selected.add(asked);
  useInbox.setState({ selected });
}
