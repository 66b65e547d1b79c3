import { Users } from "lucide-react";
import { readableName } from "../kit/text/format";
import "./agent-chain.css";

export const chainWords = (agents: string[]) => agents.map(readableName).join(" → ");

/**
 * Names the agent that asked for a call, after the agents that delegated to it. It shows nothing for an agent that
 * works alone.
 */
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
