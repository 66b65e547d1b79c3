import type { AgentInfo } from "../../backend/types";

/** Puts each lead before its delegates. Agents that only delegate to each other come last. */
export function leadsFirst<Agent extends Pick<AgentInfo, "name" | "delegates">>(agents: Agent[]) {
  const byName = new Map(agents.map((agent) => [agent.name, agent]));
  const delegated = new Set(agents.flatMap((agent) => agent.delegates));
  const ordered = new Set<Agent>();
  function add(agent?: Agent) {
    if (!agent || ordered.has(agent)) return;
    ordered.add(agent);
    for (const name of agent.delegates) add(byName.get(name));
  }
  for (const agent of [...agents.filter(({ name }) => !delegated.has(name)), ...agents]) add(agent);
  return [...ordered];
}
