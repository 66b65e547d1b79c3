import type { TurnView } from "../../backend/types";
import { allSteps, handedTo } from "../../calls/walk";

/** Describes a turn that was stopped for repeating itself, and names the agent whose settings could fix it. */
export function describeRepetition(turn: TurnView) {
  const last = allSteps(turn).at(-1);
  if (last?.repair) {
    const advice = "Make the schema or the instructions clearer, or choose another model.";
    return { title: "The answers miss their schema", advice, agent: last.agent };
  }
  if (last?.calls.some(handedTo)) {
    const advice = "Say in their instructions which of them answers what.";
    return { title: "The agents are going round in circles", advice, agent: turn.agent };
  }
  const advice = "Tell it what to do instead, or mend the tool and try again.";
  return { title: "The model is going round in circles", advice, agent: turn.agent };
}
