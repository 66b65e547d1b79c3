import { create } from "zustand";
import type { FormValue } from "../../kit/schema-form/formValue";

/** This is a decision that a person has begun to write and has not sent. */
export type Unfinished =
  { step: "reject"; reason: string } | { step: "edit"; formValue: FormValue | null } | { step: "allow" };

/** Unfinished decisions are kept by question and outside the card, because following a source may open another page. */
const useAll = create<Record<number, Unfinished | undefined>>(() => ({}));

export const useUnfinished = (asked: number) => useAll((all) => all[asked]);

export const setUnfinished = (asked: number, unfinished?: Unfinished) => useAll.setState({ [asked]: unfinished });
