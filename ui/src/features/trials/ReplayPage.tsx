import { useState } from "react";
import { backend } from "../../backend/methods";
import type { SessionId, Variant } from "../../backend/types";
import { ErrorCallout } from "../../kit/Callout";
import { PageBody, TitleBar } from "../../kit/Page";
import { Loaded } from "../../kit/Placeholder";
import { readableName } from "../../kit/text/format";
import { openSession } from "../navigation/navigation";
import { useOneTurn } from "../transcript/useStep";
import { isRunning, jobsOf } from "./jobs";
import { ReplayResult } from "./ReplayResult";
import { JobBar, useScrollToResults } from "./RunBar";
import { VariantEditor } from "./VariantEditor";
import { changesOf, useAgentAsVariant } from "./variant";
import "./trials.css";

const replays = jobsOf((job, { session, variant }: { session: SessionId; variant: Variant }) =>
  backend.replay(job, session, variant),
);

export default function ReplayPage({ session }: { session: SessionId }) {
  // A handoff changes the chat's agent, but a replay starts with the agent of the first turn.
  const query = useOneTurn(session, 1);
  return (
    <>
      <TitleBar title="Replay" onBack={() => openSession(session)}>
        <span className="muted truncate">{query.data?.session.title}</span>
      </TitleBar>
      <PageBody wide>
        <Loaded query={query}>
          {(page) => <WithAgent session={session} agent={page.turns[0]?.agent ?? page.session.agent} />}
        </Loaded>
      </PageBody>
    </>
  );
}

function WithAgent({ session, agent }: { session: SessionId; agent: string }) {
  const base = useAgentAsVariant(agent);
  return <Loaded query={base}>{(data) => <Replayer session={session} base={data} />}</Loaded>;
}

function Replayer({ session, base }: { session: SessionId; base: Variant }) {
  const name = `replay ${session}`;
  const job = replays.useJob(name);
  const [variant, setVariant] = useState(job?.asked.variant ?? base);
  const results = useScrollToResults(!!job && !isRunning(job));

  return (
    <>
      <VariantEditor title={readableName(base.agent)} variant={variant} base={base} onChange={setVariant} />
      <JobBar
        job={name}
        running={isRunning(job)}
        start="Replay"
        unit="turn"
        note="Each message is sent again, which costs requests. No tool runs: recorded results stand in, up to the first call that has none."
        onStart={() => replays.start(name, { session, variant })}
      />
      <div ref={results} className="stack trial-results">
        <ErrorCallout error={job?.error ?? null} title="It could not be replayed" />
        {job?.result && <ReplayResult {...job.result} isStale={changesOf(variant, job.asked.variant).length > 0} />}
      </div>
    </>
  );
}
