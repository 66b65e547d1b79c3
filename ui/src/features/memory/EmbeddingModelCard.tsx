import { CircleAlert, CircleCheck, LoaderCircle, type LucideIcon, TextSearch } from "lucide-react";
import { useState } from "react";
import { rereadMemory } from "../../backend/cache";
import { backend } from "../../backend/methods";
import type { MemoryOverview } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Button } from "../../kit/Button";
import { ErrorCallout } from "../../kit/Callout";
import { Dialog } from "../../kit/Dialog";
import { Fact, Facts } from "../../kit/Facts";
import { megabytes, plural } from "../../kit/text/format";
import type { Tone } from "../../kit/tone";

type Look = { icon: LucideIcon; tone: Tone; title: string; text: string };

function lookOf({ model: { name, host, bytes, state }, unindexed }: MemoryOverview): Look {
  switch (state.type) {
    case "missing": {
      const text = "A small local model also finds what is asked for in other words.";
      return { icon: TextSearch, tone: "neutral", title: "Search goes by words alone", text };
    }
    case "downloading": {
      const text = `${megabytes(state.bytes)} of ${megabytes(bytes)}, from ${host}`;
      return { icon: LoaderCircle, tone: "accent", title: `Downloading ${name}`, text };
    }
    case "failed":
      return { icon: CircleAlert, tone: "bad", title: "Search goes by words alone", text: state.why };
    case "ready": {
      if (unindexed > 0) {
        const text = `${plural(unindexed, "entry", "entries")} left. Search by words already finds everything.`;
        return { icon: LoaderCircle, tone: "accent", title: "Reading new entries for their meaning", text };
      }
      const text = `${name} runs on this computer, for all agents.`;
      return { icon: CircleCheck, tone: "good", title: "Search goes by words and by meaning", text };
    }
  }
}

/** The download goes on after this page closes. Its progress and its error arrive with the memory overview. */
function startDownload() {
  backend.downloadEmbeddingModel().catch(() => rereadMemory());
}

/** Shows the state of the embedding model for semantic search, with a button to download or remove it. */
export function EmbeddingModelCard(overview: MemoryOverview) {
  const { name, host, bytes, state } = overview.model;
  const { icon: Icon, tone, title, text } = lookOf(overview);
  const [dialog, setDialog] = useState<"download" | "remove" | null>(null);
  const { run, busy, error } = useAction();
  const close = () => setDialog(null);

  // All states share one button, so that it keeps the focus when the state changes.
  const [label, act] = (
    {
      missing: ["Search by meaning…", () => setDialog("download")],
      downloading: ["Cancel", () => run(backend.removeEmbeddingModel)],
      failed: ["Try again", startDownload],
      ready: ["Remove…", () => setDialog("remove")],
    } as const
  )[state.type];

  return (
    <>
      <section className="embedding-model card row" data-tone={tone} aria-label="Search by meaning">
        <Icon />
        <div className="list-text">
          <strong role="status">{title}</strong>
          <p role={state.type === "failed" ? "alert" : undefined}>{text}</p>
        </div>
        {state.type === "downloading" && <progress aria-label="Download" value={state.bytes} max={bytes} />}
        {state.type === "ready" && overview.unindexed > 0 && <Indexing left={overview.unindexed} />}
        {state.type === "failed" && (
          <Button look="quiet" onClick={() => run(backend.removeEmbeddingModel)}>
            Do without
          </Button>
        )}
        <Button look={state.type === "ready" ? "quiet" : "plain"} busy={busy} onClick={act}>
          {label}
        </Button>
      </section>
      <ErrorCallout error={error} title="The model was not removed" />
      {dialog === "download" && (
        <Dialog
          title="Download the model for search by meaning?"
          description="It is fetched once, and then runs on this computer. It sends your memories and documents nowhere."
          confirm="Download"
          onSubmit={async () => startDownload()}
          onClose={close}
        >
          <Facts>
            <Fact name="Model">{name}</Fact>
            <Fact name="Size">{megabytes(bytes)}</Fact>
            <Fact name="From">{host}</Fact>
          </Facts>
        </Dialog>
      )}
      {dialog === "remove" && (
        <Dialog
          title={`Remove ${name}?`}
          description={`This frees ${megabytes(bytes)}. Memories and documents stay, and are found by their words alone.`}
          confirm="Remove"
          danger
          onSubmit={backend.removeEmbeddingModel}
          onClose={close}
        />
      )}
    </>
  );
}

function Indexing({ left }: { left: number }) {
  const [most, setMost] = useState(left);
  if (left > most) setMost(left);
  return <progress aria-label="Reading" value={most - left} max={most} />;
}
