import { create } from "zustand";
import { EVERY_CALL, type Filter, type Sort } from "./queueView";

type InboxState = {
  filter: Filter;
  sort: Sort;
  /** This is the question whose card was last open. */
  lastOpen: number | null;
  /** The selection holds questions and not calls, so neither a later call nor one that is asked again can be in it. */
  selected: ReadonlySet<number>;
};

/** The state is kept outside the page, so that a person who follows a source into its chat comes back to the same. */
export const useInbox = create<InboxState>(() => ({
  filter: EVERY_CALL,
  sort: "oldest",
  lastOpen: null,
  selected: new Set(),
}));

/** A new filter drops the selection, so that no call is selected out of sight. */
export const setFilter = (filter: Filter) => useInbox.setState({ filter, lastOpen: null, selected: new Set() });

export const setSort = (sort: Sort) => useInbox.setState({ sort, lastOpen: null });

export const select = (questions: number[]) => useInbox.setState({ selected: new Set(questions) });

export function toggleSelected(asked: number) {
  const selected = new Set(useInbox.getState().selected);
  if (!selected.delete(asked)) selected.add(asked);
  useInbox.setState({ selected });
}
