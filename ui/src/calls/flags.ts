import type { CallView, Flag, FlagKind, Level } from "../backend/types";
import { pointerKeys } from "../kit/json/pointer";

const WORDS: Record<FlagKind, Record<Level, string>> = {
  ungrounded: { warning: "Value found nowhere", note: "The model's own value" },
  untrusted: { warning: "Untrusted source", note: "Untrusted source" },
  duplicate: { warning: "Duplicate", note: "Similar call" },
  changed: { warning: "Changed", note: "Changed" },
  broken_rule: { warning: "Broken rule", note: "Broken rule" },
};

export const flagWord = ({ kind, level }: Flag) => WORDS[kind][level];

/** Puts the argument's name before a flag's sentence, for places that do not show the argument. */
export const flagText = ({ at, says }: Flag) => (at === null ? says : `${pointerKeys(at).join(".")}: ${says}`);

export const isWarning = (flag: Flag) => flag.level === "warning";

/** Returns the warnings of a waiting call. Only warnings are red, and only they change the keys that approve. */
export const warningsOf = ({ flags, question }: Pick<CallView, "flags" | "question">) =>
  question ? flags.filter(isWarning) : [];
