import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleQuestionMark,
  CircleSlash,
  CircleX,
  Hand,
  LoaderCircle,
  type LucideIcon,
  MessageCircle,
  SearchX,
  ShieldX,
} from "lucide-react";
import type { Outcome } from "../backend/types";
import type { Tone } from "../kit/tone";

type Look = { word: string; icon: LucideIcon; tone: Tone; explanation: string };

/** This table gives each outcome the same word, icon and colour on every page. */
export const OUTCOMES: Record<Outcome, Look> = {
  executed: { word: "Executed", icon: CircleCheck, tone: "good", explanation: "It ran and returned a result." },
  execution_failed: {
    word: "Execution failed",
    icon: CircleX,
    tone: "bad",
    explanation: "It could not start, or it failed.",
  },
  validation_failed: {
    word: "Validation failed",
    icon: ShieldX,
    tone: "bad",
    explanation: "It failed a check and did not run.",
  },
  unknown_function: {
    word: "Unknown tool",
    icon: SearchX,
    tone: "bad",
    explanation: "The agent has no such tool. Nothing ran.",
  },
  awaiting_approval: {
    word: "Awaiting approval",
    icon: Hand,
    tone: "warn",
    explanation: "It runs only if a person approves.",
  },
  queued: { word: "Queued", icon: CircleDashed, tone: "neutral", explanation: "It has not started yet." },
  running: { word: "Running", icon: LoaderCircle, tone: "accent", explanation: "It has started and not yet answered." },
  rejected: { word: "Rejected", icon: Ban, tone: "neutral", explanation: "The answer was no. It did not run." },
  outcome_unknown: {
    word: "Outcome unknown",
    icon: CircleQuestionMark,
    tone: "warn",
    explanation: "It started, and no clear answer came.",
  },
  cancelled: {
    word: "Cancelled",
    icon: CircleSlash,
    tone: "neutral",
    explanation: "Stop or a new message came first.",
  },
  no_call_decided: {
    word: "No call",
    icon: MessageCircle,
    tone: "neutral",
    explanation: "The model was offered tools and called none.",
  },
};
