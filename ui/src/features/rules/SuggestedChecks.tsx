import { Plus } from "lucide-react";
import type { CheckEntry, FactEntry } from "../../backend/types";
import { Button } from "../../kit/Button";
import { Revealed } from "../../kit/text/Revealed";
import { MAX_CHECKS } from "./ChecksSection";
import { type Condition, readCondition } from "./condition";
import type { RulesEditing } from "./editing";
import { newCheck } from "./edits";
import { guessChecksOfFact } from "./guesses";
import "./suggested-checks.css";

/** A check that was added and then adjusted is still about the same values, and is not offered again. */
const subjectOf = (condition: Condition | null) => JSON.stringify([condition?.field, condition?.other]);

/** Offers the checks that a lookup's answer suggests, and that the tool does not have yet. */
export function SuggestedChecks({ name, fact, rules }: { name: string; fact: FactEntry; rules: RulesEditing }) {
  const { draft, change, unit } = rules;
  const covered = new Set(draft.checks.map((it) => subjectOf(readCondition(it.holds))));
  const offered = guessChecksOfFact(name, fact, rules)
    .filter((it) => !covered.has(subjectOf(it)))
    .map((it) => newCheck(it, unit))
    .slice(0, Math.max(MAX_CHECKS - draft.checks.length, 0));
  const add = (checks: CheckEntry[]) => change({ checks: [...draft.checks, ...checks] });
  if (offered.length === 0) return null;

  return (
    <div className="suggested-checks">
      <div className="row">
        <h3>Suggested checks</h3>
        {offered.length > 1 && (
          <Button className="push" onClick={() => add(offered)}>
            Add all
          </Button>
        )}
      </div>
      <ul className="plain-list">
        {offered.map((check) => (
          <li key={check.holds}>
            <button type="button" title="Add this check" onClick={() => add([check])}>
              <Plus />
              <Revealed text={check.says} />
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
