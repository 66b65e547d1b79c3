import { useDeferredValue } from "react";
import type { TurnView } from "../../backend/types";
import { useNavigation } from "../navigation/navigation";

const LINE_PX = 22;
const LINES_AROUND_TEXT = 3;

const roughLines = ({ steps }: TurnView) =>
  steps.reduce((lines, { text }) => lines + LINES_AROUND_TEXT + text.split("\n").length, LINES_AROUND_TEXT);

/** When a chat opens, only the turns that fill the window are drawn. The earlier ones follow in the background. */
export function useDrawnTurns(turns: TurnView[]) {
  const hasOpened = useDeferredValue(true, false);
  const hasLinkTarget = useNavigation((it) => it.linkTarget !== null);
  if (hasOpened || hasLinkTarget) return turns;

  let lines = 0;
  const first = turns.findLastIndex((turn) => {
    lines += roughLines(turn);
    return lines * LINE_PX >= innerHeight;
  });
  return turns.slice(Math.max(0, first));
}
