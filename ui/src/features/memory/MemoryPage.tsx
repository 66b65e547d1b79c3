import { useQuery } from "@tanstack/react-query";
import { Brain } from "lucide-react";
import { useState } from "react";
import { backend } from "../../backend/methods";
import type { AgentMemory, MemoryOverview } from "../../backend/types";
import { Select } from "../../kit/Field";
import { SearchBox } from "../../kit/LongList";
import { PageBody, TitleBar } from "../../kit/Page";
import { Loaded, Placeholder } from "../../kit/Placeholder";
import { Tabs } from "../../kit/Tabs";
import { readableName } from "../../kit/text/format";
import { useFileDrop } from "../../kit/useFileDrop";
import { openMemory, useNavigation } from "../navigation/navigation";
import { Documents } from "./Documents";
import { EmbeddingModelCard } from "./EmbeddingModelCard";
import { Memories } from "./Memories";
import { MissingTools } from "./MissingTools";
import { RecallPreview } from "./RecallPreview";
import { useUploads } from "./useUploads";
import "./memory-page.css";

export default function MemoryPage() {
  const overview = useQuery({ queryKey: ["memory"], queryFn: backend.memoryOverview });
  const wanted = useNavigation((it) => it.memoryOf ?? it.agent);
  const agents = overview.data?.agents ?? [];
  const shown = agents.find((it) => it.agent === wanted) ?? agents.find((it) => it.can_recall) ?? agents[0];

  return (
    <>
      <TitleBar title="Memory">
        <span className="muted truncate">What an agent keeps from one chat to the next</span>
        <span className="push" />
        {shown && (
          <Select aria-label="Agent" value={shown.agent} onChange={(event) => openMemory(event.target.value)}>
            {agents.map(({ agent, is_in_config }) => (
              <option key={agent} value={agent}>
                {is_in_config ? readableName(agent) : `${readableName(agent)} (removed)`}
              </option>
            ))}
          </Select>
        )}
      </TitleBar>
      <PageBody>
        <Loaded query={overview}>
          {(data) =>
            shown ? (
              <OfAgent key={shown.agent} owner={shown} overview={data} />
            ) : (
              <Placeholder icon={Brain} title="There is no agent">
                <p>Each agent has memories and documents of its own.</p>
              </Placeholder>
            )
          }
        </Loaded>
      </PageBody>
    </>
  );
}

function OfAgent({ owner, overview }: { owner: AgentMemory; overview: MemoryOverview }) {
  const [tab, setTab] = useState<"Memories" | "Documents">("Memories");
  const [search, setSearch] = useState("");
  const uploads = useUploads(owner.agent);
  const dropping = useFileDrop((files) => {
    setSearch("");
    setTab("Documents");
    uploads.add(files);
  });

  return (
    <div className="memory stack" data-dropping={dropping}>
      <MissingTools {...owner} />
      <EmbeddingModelCard {...overview} />
      <SearchBox label="Search as the agent would" text={search} onChange={setSearch} />
      {search.trim() ? (
        <RecallPreview agent={owner.agent} typed={search.trim()} overview={overview} />
      ) : (
        <Tabs
          label="What is kept"
          current={tab}
          onChange={setTab}
          panels={{ Memories: <Memories {...owner} />, Documents: <Documents owner={owner} uploads={uploads} /> }}
        />
      )}
    </div>
  );
}
