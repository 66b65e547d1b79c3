import { ArrowRightLeft, Server, Users, Wrench } from "lucide-react";
import type { AgentInfo } from "../backend/types";
import { Badge } from "../kit/Badge";
import { teammates } from "../team/teammates";
import { readableName } from "../text/format";
import { OUTCOMES } from "./outcomes";
import { ToolName } from "./ToolName";
import "./tool-list.css";

const GATED = OUTCOMES.awaiting_approval;

const MOST_SHOWN = 12;

type Props = Pick<AgentInfo, "tools" | "servers" | "delegates" | "handoffs">;

/** What an agent can call: its tools, and its team. */
export function ToolList({ tools: all, servers, ...links }: Props) {
  const team = teammates(links);
  const tools = all.filter(({ name }) => !team.some((it) => it.tool === name));
  if (tools.length + servers.length + team.length === 0) return <span className="muted">This agent has no tools.</span>;
  return (
    <ul className="tool-list plain-list" aria-label="Tools">
      {tools.slice(0, MOST_SHOWN).map(({ name, description, gated }) => (
        <li key={name}>
          <Badge tone={gated ? GATED.tone : "neutral"} icon={gated ? GATED.icon : Wrench} title={description}>
            <ToolName name={name} /> {gated ? "needs approval" : "runs freely"}
          </Badge>
        </li>
      ))}
      {tools.length > MOST_SHOWN && (
        <li>
          <Badge>{`${tools.length - MOST_SHOWN} more`}</Badge>
        </li>
      )}
      {servers.map((name) => (
        <li key={name}>
          <Badge icon={Server}>
            <ToolName name={name} /> MCP server
          </Badge>
        </li>
      ))}
      {team.map(({ agent, isHandoff, tool }) => {
        const gated = all.some((it) => it.name === tool && it.gated);
        return (
          <li key={tool}>
            <Badge tone={gated ? GATED.tone : "accent"} icon={isHandoff ? ArrowRightLeft : Users} title={tool}>
              {`${isHandoff ? "Hands off" : "Delegates"} to ${readableName(agent)}${gated ? ", with approval" : ""}`}
            </Badge>
          </li>
        );
      })}
    </ul>
  );
}
