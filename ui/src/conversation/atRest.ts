import { createContext } from "react";

/** Nothing of this turn runs now, so a task that is still open is only paused. */
export const AtRest = createContext(false);
