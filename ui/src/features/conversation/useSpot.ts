import { useEffect, useState } from "react";
import { toProblem } from "../../backend/problem";
import type { Problem, SessionId, TurnView } from "../../backend/types";
import { allCalls, allSteps } from "../../calls/walk";
import { type Spot, useNavigation } from "../navigation/navigation";
import { quotingStep } from "../search/hits";
import { loadEarlierSteps, loadTurnsBefore } from "../transcript/useTranscript";

function holds(turn: TurnView, { part, call, quote }: Spot) {
  if (part === "reply") return !!quotingStep(allSteps(turn), quote);
  return part === "message" || allCalls(turn).some((it) => it.id === call);
}

/** Scrolls to a link's target, after loading the turns and steps back to it. Returns the error if loading failed. */
export function useSpot(session: SessionId, turns: TurnView[], holdInView: (element: Element) => void) {
  const spot = useNavigation((it) => it.spot);
  const [problem, setProblem] = useState<Problem | null>(null);
  const firstTurn = turns[0]?.number;
  // A chat that was open before shows its old turns until the new ones are read.
  const isAhead = !!spot && spot.turn > (turns.at(-1)?.number ?? 0);
  const missingBefore = spot && firstTurn !== undefined && spot.turn < firstTurn ? firstTurn : null;
  const turn = turns.find((it) => it.number === spot?.turn);
  const isFolded = !!spot && !!turn && turn.steps_left_out > 0 && !holds(turn, spot);

  useEffect(() => {
    if (!spot || isAhead) return;
    if (missingBefore !== null || isFolded) {
      const loading =
        missingBefore === null ? loadEarlierSteps(session, spot.turn, 0) : loadTurnsBefore(session, missingBefore);
      loading.catch((thrown) => setProblem(toProblem(thrown)));
      return;
    }
    const element = document.querySelector<HTMLElement>("[data-spot]");
    if (!element) return;
    element.focus({ preventScroll: true });
    holdInView(element.querySelector(".matched") ?? element);
  }, [session, spot, isAhead, missingBefore, isFolded, holdInView]);

  return problem;
}
