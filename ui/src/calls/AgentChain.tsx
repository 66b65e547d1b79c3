import { Users } from "lucide-react";
import { readableName } from "../kit/text/format";
import "./agent-chain.css";

export const chainWords = (agents: string[]) => agents.map(readableName).join(" → ");

/** Who asked for a call, after those that gave it its task. Nothing for an agent that works alone. */
export function AgentChain({ agents }: { agents: string[] }) {
  if (agents.length < 2) return null;
  return (
    <span className="agent-chain" title={`Asked by ${chainWords(agents)}`}>
      <Users />
      <span className="unseen">Asked by </span>
      <span className="truncate">{chainWords(agents)}</span>
    </span>
  );
}
