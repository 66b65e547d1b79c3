import { Check, CircleQuestionMark, X } from "lucide-react";
import type { CheckResult } from "../backend/types";
import { Revealed } from "../kit/text/Revealed";
import { NOT_CHECKED } from "./flags";
import "./check-list.css";

function lookOf({ holds }: CheckResult) {
  if (holds === null) return { Icon: CircleQuestionMark, word: NOT_CHECKED };
  return holds ? { Icon: Check, word: "Holds" } : { Icon: X, word: "Does not hold" };
}

/** Lists checks and limits in the words of the person who wrote them, each with how the call fared. */
export function CheckList({ checks }: { checks: CheckResult[] }) {
  return (
    <ul className="check-list plain-list">
      {checks.map((check, position) => {
        const { Icon, word } = lookOf(check);
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: two checks can say the same, and they never move
          <li key={position} data-holds={check.holds}>
            <Icon role="img" aria-label={word} />
            <span>
              <Revealed text={check.says} />{" "}
              <span className="muted">
                <Revealed text={check.why} />
              </span>
            </span>
          </li>
        );
      })}
    </ul>
  );
}
