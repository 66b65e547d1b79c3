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

/** Its sentence, for a place where its argument is not beside it. */
export const flagText = ({ at, says }: Flag) => (at === null ? says : `${pointerKeys(at).join(".")}: ${says}`);

export const isWarning = (flag: Flag) => flag.level === "warning";

/** The warnings of a call that waits. Only these are red, and only these change the keys that approve. */
export const warningsOf = ({ flags, question }: Pick<CallView, "flags" | "question">) =>
  question ? flags.filter(isWarning) : [];
