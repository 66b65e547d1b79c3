import { FileUp, Plus } from "lucide-react";
import type { ReactElement } from "react";
import type { Overview } from "../../backend/types";
import { Button } from "../../kit/Button";
import { Lead, PageBody, TitleBar } from "../../kit/Page";
import { AddedPage } from "../config/AddedPage";
import { ImportPage } from "../config/ImportPage";
import { openAgents, useNavigation } from "../navigation/navigation";
import { AgentCard } from "./AgentCard";
import { AgentEditor } from "./AgentEditor";
import { leadsFirst } from "./leadsFirst";
import { Starters } from "./Starters";

export default function AgentsPage({ overview }: { overview: Overview }): ReactElement {
  const view = useNavigation((it) => it.agentsView);
  switch (view.type) {
    case "list":
      return <AgentList {...overview} />;
    case "agent":
      return <AgentEditor key={view.name} {...view} overview={overview} />;
    case "import":
      return (
        <ImportPage format="agent" onBack={openAgents} onImported={(saved) => openAgents({ type: "added", saved })} />
      );
    case "added":
      return <AddedPage {...view} onDone={openAgents} />;
  }
}

const AgentList = ({ agents }: Overview) => (
  <>
    <TitleBar title="Agents">
      <Button className="push" icon={FileUp} onClick={() => openAgents({ type: "import" })}>
        Import an agent
      </Button>
      <Button look="primary" icon={Plus} onClick={() => openAgents({ type: "agent", name: null })}>
        New agent
      </Button>
    </TitleBar>
    <PageBody>
      <Lead text="An agent is a model with instructions and tools. A change applies from its next step, in every chat." />
      {leadsFirst(agents).map((agent) => (
        <AgentCard key={agent.name} agent={agent} />
      ))}
      <h2 className="tiles-heading">Start from a ready one</h2>
      <Starters />
    </PageBody>
  </>
);
