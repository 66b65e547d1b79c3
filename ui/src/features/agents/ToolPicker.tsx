import { useState } from "react";
import { useCatalog } from "../../backend/queries";
import type { Catalog, ServerRow, ToolRow } from "../../backend/types";
import { ToolName } from "../../calls/ToolName";
import { Badge } from "../../kit/Badge";
import { LongList, SearchBox } from "../../kit/LongList";
import { Section } from "../../kit/Section";
import { plural } from "../../kit/text/format";
import { Revealed } from "../../kit/text/Revealed";
import { matching } from "../../kit/text/search";
import { useStartedServers } from "../config/useStartedServers";
import { GATES, gateOf } from "../gate/gates";
import { offeredTools, toggleServer, toggleTool } from "./toolChoice";
import "./tool-picker.css";

const SERVER_BADGES: Record<string, string> = { starting: "Starting", failed: "Failed" };
const TONES: Record<string, "warn" | "bad"> = { [GATES.always.word]: "warn", [GATES.when.word]: "warn", Failed: "bad" };

type Props = { chosen: string[]; onChange: (chosen: string[]) => void };
type Line = {
  name: string;
  description: string;
  tokens?: number;
  badge?: string;
  server?: ServerRow;
  toggle: () => string[];
};

const tokensOf = (tools: { tokens: number }[]) => tools.reduce((sum, it) => sum + it.tokens, 0);

function linesOf({ tools, servers }: Catalog, chosen: string[]): Line[] {
  const toolLine = ({ name, description, tokens, approval, changed }: ToolRow, server?: ServerRow): Line => ({
    name,
    description,
    tokens,
    server,
    badge: GATES[changed ? "always" : gateOf(approval)].word,
    toggle: () => toggleTool(chosen, name, server),
  });
  const serverLine = (server: ServerRow): Line => ({
    name: server.name,
    description: server.state.type === "failed" ? server.state.why : "All its tools, also those that it adds later.",
    tokens: server.state.type === "running" ? tokensOf(server.tools) : undefined,
    badge: SERVER_BADGES[server.state.type] ?? "MCP server",
    toggle: () => toggleServer(chosen, server),
  });
  return [
    ...servers.flatMap((it) => [serverLine(it), ...it.tools.map((tool) => toolLine(tool, it))]),
    ...tools.map((it) => toolLine(it)),
  ];
}

export function ToolPicker({ chosen, onChange }: Props) {
  const { tools = [], servers = [] } = useCatalog().data ?? {};
  const catalog = { tools, servers: servers.map((it) => ({ ...it, tools: it.tools.filter((tool) => !tool.error) })) };
  useStartedServers(servers);
  const [search, setSearch] = useState("");
  // The original tools are listed first. The order then stays fixed, so that no row moves under the pointer.
  const [first] = useState(new Set(chosen));

  const known = linesOf(catalog, chosen);
  const unlisted = [...first]
    .filter((name) => !known.some((it) => it.name === name))
    .map(
      (name): Line => ({
        name,
        description: "Not listed now. Its server may be stopped.",
        toggle: () => toggleTool(chosen, name),
      }),
    );
  const onTop = new Set([...first, ...known.filter((it) => first.has(it.name)).map((it) => it.server?.name)]);
  const rank = (line: Line) => Number(onTop.has(line.server?.name ?? line.name));
  const lines = matching([...unlisted, ...known], search).sort((a, b) => rank(b) - rank(a));
  const offered = offeredTools(chosen, catalog);
  const checked = new Set([...chosen, ...offered.map((it) => it.name)]);

  return (
    <Section
      title="Its tools"
      hint={`${plural(offered.length, "tool")}, about ${plural(tokensOf(offered), "token")} in each request.`}
      actions={<SearchBox label="Search tools" text={search} onChange={setSearch} />}
    >
      {search && lines.length === 0 && <p className="muted">No tool matches.</p>}
      <LongList items={lines}>
        {({ name, description, tokens, badge, server, toggle }) => (
          <li key={name} className="picked-tool" data-of-server={!!server}>
            <label className="row">
              <input
                type="checkbox"
                aria-label={name}
                checked={checked.has(name)}
                onChange={() => onChange(toggle())}
              />
              <ToolName name={name} />
              <span className="muted truncate">
                <Revealed text={description.slice(0, 200)} allowed={"\n"} />
              </span>
              {badge && <Badge tone={TONES[badge] ?? "neutral"}>{badge}</Badge>}
              <span className="list-figure">{tokens !== undefined && plural(tokens, "token")}</span>
            </label>
          </li>
        )}
      </LongList>
    </Section>
  );
}
