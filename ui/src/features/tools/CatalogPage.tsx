import { SearchX } from "lucide-react";
import { useState } from "react";
import { useCatalog } from "../../backend/queries";
import type { Catalog, ToolRow } from "../../backend/types";
import { LongList, SearchBox } from "../../kit/LongList";
import { PageBody, TitleBar } from "../../kit/Page";
import { Loaded, Placeholder } from "../../kit/Placeholder";
import { matching } from "../../kit/text/search";
import { SecretsOf } from "../config/MissingSecrets";
import { ServerStatus } from "../config/ServerStatus";
import { useStartedServers } from "../config/useStartedServers";
import { AddMenu, AddTools } from "./AddTools";
import { isOwn, ToolLine } from "./ToolLine";

export function CatalogPage() {
  const catalog = useCatalog();
  const [search, setSearch] = useState("");
  return (
    <>
      <TitleBar title="Tools">
        <span className="push" />
        <SearchBox label="Search tools" text={search} onChange={setSearch} />
        <AddMenu />
      </TitleBar>
      <PageBody wide>
        <Loaded query={catalog}>{(data) => <Groups {...data} search={search.trim()} />}</Loaded>
      </PageBody>
    </>
  );
}

const needsAttention = (tool: ToolRow) => Number(tool.changed || tool.error !== null);

const Lines = ({ tools, server }: { tools: ToolRow[]; server?: string }) => (
  <LongList items={tools.toSorted((a, b) => needsAttention(b) - needsAttention(a))}>
    {(tool) => <ToolLine key={tool.name} tool={tool} server={server} />}
  </LongList>
);

const Group = ({ title, tools }: { title: string; tools: ToolRow[] }) =>
  tools.length > 0 && (
    <>
      <h2 className="tiles-heading">{title}</h2>
      <div className="card">
        <Lines tools={tools} />
      </div>
    </>
  );

function Groups({ tools, servers, search }: Catalog & { search: string }) {
  useStartedServers(servers);
  const found = matching(tools, search);
  const foundServers = servers.filter((it) => matching([it, ...it.tools], search).length > 0);

  if (search && found.length + foundServers.length === 0) {
    return (
      <Placeholder icon={SearchX} title="No tool matches">
        <p>Names, descriptions and addresses are searched.</p>
      </Placeholder>
    );
  }
  return (
    <>
      {!search && servers.length === 0 && !tools.some(isOwn) && <AddTools />}
      <SecretsOf owners={tools.filter(isOwn).map(({ name }) => ({ kind: "tool", name }))} />
      <Group title="Your tools" tools={found.filter(isOwn)} />
      {foundServers.length > 0 && <h2 className="tiles-heading">MCP servers</h2>}
      {foundServers.map((server) => (
        <section key={server.name} className="card" aria-label={server.name}>
          <ServerStatus server={server}>
            <SecretsOf owners={[{ kind: "server", name: server.name }]} />
          </ServerStatus>
          <Lines tools={matching(server.tools, search)} server={server.name} />
        </section>
      ))}
      <Group title="Built in" tools={found.filter((it) => !isOwn(it))} />
    </>
  );
}
