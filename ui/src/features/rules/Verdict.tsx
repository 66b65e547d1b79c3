import { Ban, Hand, Zap } from "lucide-react";
import type { Flag, GateResult } from "../../backend/types";
import { Badge } from "../../kit/Badge";
import { pointerKeys } from "../../kit/json/pointer";
import { Revealed } from "../../kit/text/Revealed";

export const warningsIn = (flags: Flag[]) => flags.filter((it) => it.level === "warning");

/** Says what the gate would do with a call. Only a call that would have a warning is red, as on its card. */
export function VerdictBadge({ result, flags }: { result: GateResult; flags: Flag[] }) {
  const isRed = warningsIn(flags).length > 0;
  const { words, ...look } = (
    {
      ran: { words: "Would run", icon: Zap, tone: "good" },
      asked: { words: isRed ? "Would ask, in red" : "Would ask", icon: Hand, tone: isRed ? "bad" : "warn" },
      denied: { words: "Would be refused", icon: Ban, tone: "bad" },
    } as const
  )[result];
  return <Badge {...look}>{words}</Badge>;
}

export const Warnings = ({ flags }: { flags: Flag[] }) =>
  warningsIn(flags).length > 0 && (
    <ul className="rule-warnings plain-list">
      {warningsIn(flags).map(({ kind, at, says }) => (
        <li key={`${kind} ${at} ${says}`}>
          <Revealed text={at ? `${pointerKeys(at).join(" › ")}: ${says}` : says} />
        </li>
      ))}
    </ul>
  );
