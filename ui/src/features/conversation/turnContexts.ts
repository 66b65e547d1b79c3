import { createContext } from "react";
import type { StepView } from "../../backend/types";

/** Nothing of this turn runs now, so a task that is still open is only paused. */
export const AtRest = createContext(false);

/** The reply of this turn that a link has led to, at whatever depth. */
export const SpottedStep = createContext<StepView | null>(null);
