import { Check, CircleArrowRight, type LucideIcon, Pencil, Play, RotateCw, ShieldX } from "lucide-react";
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
  // A `deny` rule ends a call as rejected, and a check as failed, so neither outcome's word fits both.
  refused: { word: "Blocked", icon: ShieldX, tone: "bad" },
  started: { word: "Started", icon: Play, tone: "neutral" },
  executed: OUTCOMES.executed,
  failed: OUTCOMES.execution_failed,
  unknown: OUTCOMES.outcome_unknown,
};
