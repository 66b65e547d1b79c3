import { Check, CircleArrowRight, type LucideIcon, Pencil, Play, RotateCw } from "lucide-react";
import type { AuditKind } from "../backend/types";
import { OUTCOMES } from "../calls/outcomes";
import type { Tone } from "../kit/tone";

/** A person's decisions come first, then the steps of a run. */
export const KINDS: Record<AuditKind, { word: string; icon: LucideIcon; tone: Tone }> = {
  approved: { word: "Approved", icon: Check, tone: "accent" },
  edited: { word: "Edited", icon: Pencil, tone: "accent" },
  rejected: OUTCOMES.rejected,
  confirmed: { word: "Confirmed", icon: Check, tone: "accent" },
  moved_on: { word: "Moved on", icon: CircleArrowRight, tone: "neutral" },
  sent_again: { word: "Sent again", icon: RotateCw, tone: "accent" },
  refused: OUTCOMES.validation_failed,
  started: { word: "Started", icon: Play, tone: "neutral" },
  executed: OUTCOMES.executed,
  failed: OUTCOMES.execution_failed,
  unknown: OUTCOMES.outcome_unknown,
};
