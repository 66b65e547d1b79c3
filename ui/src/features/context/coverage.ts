import type { TurnView } from "../../backend/types";
import { plural } from "../../kit/text/format";

type Steps = { request: number; state: { type: string } }[];
type Turn = Pick<TurnView, "seq" | "message" | "steps_left_out"> & { steps: Steps };

const QUOTED = 40;

const answered = (steps: Steps) => steps.filter((it) => it.state.type === "replied");

export const stepsCovered = (steps: Steps, through: number) =>
  answered(steps).filter((it) => it.request <= through).length;

/** Says how much of the chat a summary covers, by quoting the last message in it. */
export function coverageOf(turns: Turn[], through: number) {
  const turn = turns.findLast((it) => it.seq <= through);
  if (!turn) return "up to a message that is not shown yet";
  const letters = [...turn.message.slice(0, 400).trim().replace(/\s+/g, " ")];
  const quote = `“${letters.slice(0, QUOTED).join("")}${letters.length > QUOTED ? "…" : ""}”`;
  const covered = stepsCovered(turn.steps, through);
  if (covered === 0 && turn.steps_left_out === 0) return `up to ${quote}`;
  if (covered > 0 && covered === answered(turn.steps).length) return `up to the answer to ${quote}`;
  if (turn.steps_left_out > 0) return `up to a part of the work on ${quote}`;
  return `up to ${plural(covered, "step")} after ${quote}`;
}
