import type { AgentInfo } from "../backend/types";

const toolName = (verb: string, agent: string) => `${verb}_${agent.replace(/[^A-Za-z0-9-]/gu, "_")}`.slice(0, 64);

/** An agent's delegates and handoffs, each with the tool that it is offered as. */
export const teammates = ({ delegates, handoffs }: Pick<AgentInfo, "delegates" | "handoffs">) => [
  ...delegates.map((agent) => ({ agent, isHandoff: false, tool: toolName("ask", agent) })),
  ...handoffs.map((agent) => ({ agent, isHandoff: true, tool: toolName("transfer_to", agent) })),
];
