import { SearchX } from "lucide-react";
import { create } from "zustand";
import type { SessionId, StepView, Variant } from "../../backend/types";
import { Callout } from "../../kit/Callout";
import { Fact, Facts } from "../../kit/Facts";
import { PageBody, TitleBar } from "../../kit/Page";
import { Loaded, Placeholder } from "../../kit/Placeholder";
import { readableName } from "../../kit/text/format";
import { InspectableCall } from "../inspector/InspectableCall";
import { isRehearsal } from "../models/RehearsalBadge";
import { type AskAgainTarget, openSession, openTrace } from "../navigation/navigation";
import { findStep, useOneTurn } from "../transcript/useStep";
import { RunBar, TimesChoice, useScrollToResults } from "./RunBar";
import { Samples } from "./Samples";
import { useSamples } from "./useSamples";
import { VariantEditor } from "./VariantEditor";
import { changesOf, useAgentAsVariant } from "./variant";
import "./trials.css";

const SIDES = ["A", "B"];

type Draft = { variants: Variant[]; times: number };

/** Drafts are kept by request and outside the page, so that leaving the page loses nothing. */
const useDrafts = create<Record<string, Draft | undefined>>(() => ({}));

export default function AskAgainPage({ session, turn, request, from }: AskAgainTarget & { session: SessionId }) {
  const query = useOneTurn(session, turn);
  return (
    <>
      <TitleBar title="Ask again" takesFocus onBack={() => (from === "trace" ? openTrace : openSession)(session)}>
        <span className="muted truncate">{query.data && `${query.data.session.title} · turn ${turn}`}</span>
      </TitleBar>
      <PageBody wide>
        <Loaded query={query}>
          {({ turns }) => {
            const found = findStep(turns, request);
            return found ? (
              <Request session={session} step={found.step} message={found.turn.message} />
            ) : (
              <Placeholder icon={SearchX} title="This request is not in the chat">
                <p>Go back, and pick another.</p>
              </Placeholder>
            );
          }}
        </Loaded>
      </PageBody>
    </>
  );
}

function Request({ session, step, message }: { session: SessionId; step: StepView; message: string }) {
  const base = useAgentAsVariant(step.agent);
  const words = step.state.type === "failed" ? step.state.error.message : step.text;
  return (
    <>
      <div className="asked">
        <Facts>
          <Fact name="Agent">{readableName(step.agent)}</Fact>
          <Fact name="Message">
            <p className="truncate">{message.slice(0, 300)}</p>
          </Fact>
          <Fact name="Recorded">
            {step.calls.map((call) => (
              <InspectableCall key={call.id} call={call} />
            ))}
            {step.calls.length === 0 && <p className="truncate">{words.slice(0, 300) || "No reply"}</p>}
          </Fact>
        </Facts>
      </div>
      <Loaded query={base}>{(data) => <Comparison session={session} step={step} base={data} />}</Loaded>
    </>
  );
}

function Comparison({ session, step, base }: { session: SessionId; step: StepView; base: Variant }) {
  const key = `${session} ${step.request}`;
  const { variants, times } = useDrafts((drafts) => drafts[key]) ?? { variants: [base, base], times: 3 };
  const change = (part: Partial<Draft>) => useDrafts.setState({ [key]: { variants, times, ...part } });
  const { sides, progress, start, stop } = useSamples(session, step.request);
  const results = useScrollToResults(sides.length > 0 && !progress);
  const rehearses = variants.some(({ model }) => !model || isRehearsal(model));

  return (
    <>
      <div className="sides">
        {variants.map((variant, index) => (
          <VariantEditor
            key={SIDES[index]}
            title={`Variant ${SIDES[index]}`}
            variant={variant}
            base={base}
            firstTool={step.calls[0]?.tool}
            onChange={(changed) => change({ variants: variants.with(index, changed) })}
          />
        ))}
      </div>
      {rehearses && <Callout>The rehearsal is not a model. Choose a real one for each variant.</Callout>}
      <RunBar
        start="Ask again"
        stop="Stop"
        note="No tool runs. Each sample costs a request."
        unit="sample"
        progress={progress}
        disabled={rehearses}
        onStart={() => start(variants, times)}
        onStop={stop}
      >
        <TimesChoice
          label="Samples of each"
          choices={[1, 3, 5, 10, 20]}
          value={times}
          disabled={!!progress}
          onChange={(times) => change({ times })}
        />
      </RunBar>
      <div ref={results} className="sides trial-results">
        {sides.map((side, index) => (
          <Samples
            key={SIDES[index]}
            {...side}
            title={`${SIDES[index]} chose`}
            isStale={changesOf(variants[index] ?? base, side.variant).length > 0}
            isRunning={!!progress}
          />
        ))}
      </div>
    </>
  );
}
