import type { AgentInfo } from "../backend/types";
import { readableName } from "../text/format";

/** Says which agents delegate or hand off to this one. Empty if none does. */
export const reliedOn = (name: string, agents: Pick<AgentInfo, "name" | "delegates" | "handoffs">[]) =>
  agents
    .filter((agent) => agent.name !== name)
    .flatMap((agent) => {
      const ways = [agent.delegates.includes(name) && "delegates", agent.handoffs.includes(name) && "hands off"];
      return ways.some(Boolean) ? `${readableName(agent.name)} ${ways.filter(Boolean).join(" and ")} to it.` : [];
    })
    .join(" ");
