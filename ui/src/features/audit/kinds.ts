import {
  Check,
  CircleArrowRight,
  type LucideIcon,
  Pencil,
  Play,
  RotateCw,
  ShieldX,
  SlidersHorizontal,
  StickyNote,
} from "lucide-react";
import type { AuditKind, StopCause } from "../../backend/types";
import { OUTCOMES } from "../../calls/outcomes";
import type { Tone } from "../../kit/tone";

export const STOP_CAUSES: Record<StopCause, string> = {
  stop: "The turn was stopped",
  new_message: "A new message was sent",
};

/** The filter lists the kinds in this order: a person's decisions, then the steps of a run. */
export const KINDS: Record<AuditKind, { word: string; icon: LucideIcon; tone: Tone }> = {
  approved: { word: "Approved", icon: Check, tone: "accent" },
  edited: { word: "Edited", icon: Pencil, tone: "accent" },
  rejected: OUTCOMES.rejected,
  confirmed: { word: "Confirmed", icon: Check, tone: "accent" },
  moved_on: { word: "Moved on", icon: CircleArrowRight, tone: "neutral" },
  sent_again: { word: "Sent again", icon: RotateCw, tone: "accent" },
  noted: { word: "Note", icon: StickyNote, tone: "neutral" },
  // A `deny` rule ends a call as rejected, but a check ends it as failed. So neither outcome's word fits here.
  refused: { word: "Blocked", icon: ShieldX, tone: "bad" },
  started: { word: "Started", icon: Play, tone: "neutral" },
  executed: OUTCOMES.executed,
  failed: OUTCOMES.execution_failed,
  unknown: OUTCOMES.outcome_unknown,
  cancelled: OUTCOMES.cancelled,
  policy_changed: { word: "Gate changed", icon: SlidersHorizontal, tone: "warn" },
};
