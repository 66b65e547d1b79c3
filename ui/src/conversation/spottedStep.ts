import { createContext } from "react";
import type { StepView } from "../backend/types";

/** The reply of this turn that a link has led to, at whatever depth. */
export const SpottedStep = createContext<StepView | null>(null);
