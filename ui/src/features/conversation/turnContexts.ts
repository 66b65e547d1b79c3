import { createContext } from "react";
import type { StepView } from "../../backend/types";

/** This is true when nothing in the turn is running. A delegate with an open task is then shown as paused. */
export const IsTurnIdle = createContext(false);

/** This is the reply that a link leads to, which may be a delegate's. */
export const LinkedStep = createContext<StepView | null>(null);
