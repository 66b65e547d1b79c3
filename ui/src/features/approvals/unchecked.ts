import type { CheckResult, Flag } from "../../backend/types";
import { isWarning, undecidedCheck } from "../../calls/flags";
import { listed, plural } from "../../kit/text/format";

/** These are the checks and limits of a call that could not be evaluated. Each of `causes` is said only once. */
export type Unchecked = { flags: Flag[]; checks: CheckResult[]; counted: string; causes: string[] };

/** Gathers what could not be evaluated. It returns null for fewer than two, since one needs no list. */
export function uncheckedOf(flags: Flag[], checks: CheckResult[]): Unchecked | null {
  const found = flags.filter(isWarning).flatMap((flag) => {
    const check = undecidedCheck(flag, checks);
    return check ? [{ flag, check, why: flag.why ?? "" }] : [];
  });
  if (found.length < 2) return null;

  // Of the checks that lack the same fact, only one has a flag that says why its lookup failed.
  const causeOf = (why: string) => found.find((it) => it.check.why === why && it.why !== why)?.why ?? why;
  const causes = [...new Set(found.map((it) => (it.why === it.check.why ? causeOf(it.why) : it.why)))].filter(Boolean);
  const limits = found.filter((it) => it.check.is_limit).length;
  const counts = Object.entries({ check: found.length - limits, limit: limits }).filter(([, number]) => number > 0);
  return {
    flags: found.map((it) => it.flag),
    checks: found.map(({ check }) => (causes.length > 1 ? check : { ...check, why: "" })),
    counted: listed(counts.map(([word, number]) => plural(number, word))),
    causes,
  };
}
