import { createContext } from "react";
import type { Choice } from "../../backend/types";

/** `choices` can be picked in place of typing. `meaning` says what the value stands for, such as cents as money. */
export type Help = { choices?: Choice[]; meaning?: string };

/** Gives the fields of a form what their schema cannot know, by each field's pointer. */
export const FieldHelp = createContext<(pointer: string) => Help>(() => ({}));
