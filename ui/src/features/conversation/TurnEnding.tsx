import { CircleStop, Play, RotateCw, Scissors } from "lucide-react";
import type { ReactElement } from "react";
import { isAboutKey } from "../../backend/apiError";
import { backend } from "../../backend/methods";
import type { SessionId, StepView, TurnView } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Button } from "../../kit/Button";
import { Callout, ErrorCallout } from "../../kit/Callout";
import { readableName } from "../../kit/text/format";
import { editAgent, openSettings, openTools } from "../navigation/navigation";
import { isAnswered } from "../transcript/timeline";
import { describeRepetition } from "./repetition";

type Props = { session: SessionId; turn: TurnView; latest: boolean; owesSummary?: boolean; onContinue?: () => void };

const NOTHING_LOST = "Nothing was lost.";

const isEmpty = (step?: StepView) =>
  step?.state.type === "replied" && step.state.stop.type === "finished" && !step.text.trim() && step.calls.length === 0;

/** Says why a turn ended without an answer. Only the latest turn gets buttons to continue. */
export function TurnEnding({ session, turn, latest, owesSummary, onContinue }: Props) {
  const { run, busy, error: actionError } = useAction();
  const runAndContinue = (work: () => Promise<unknown>) => run(() => work().then(onContinue));

  const tone = latest ? "warn" : "neutral";

  const resume = (label: "Try again" | "Resume") => (
    <Button
      icon={label === "Resume" ? Play : RotateCw}
      busy={busy}
      onClick={() => runAndContinue(() => backend.resume(session))}
    >
      {label}
    </Button>
  );
  const sendContinue = () => backend.send({ session, agent: null, text: "Continue.", script: null });
  const continueButton = (
    <Button icon={Play} busy={busy} onClick={() => runAndContinue(sendContinue)}>
      Continue
    </Button>
  );

  const limitButtons = (
    <>
      <Button onClick={() => editAgent(turn.agent)}>Change the limits</Button>
      {continueButton}
    </>
  );

  function ending(): ReactElement | null {
    const { status, error, steps } = turn;
    const state = steps.at(-1)?.state;
    // There is no reply to go on with after submitted calls, so nothing is offered.
    if (status === "cancelled" && turn.submitted.length > 0) {
      return (
        <Callout icon={CircleStop} title="Stopped">
          Each call that had not started was cancelled.
        </Callout>
      );
    }
    if (status === "cancelled") {
      return (
        <Callout icon={CircleStop} title="Stopped" actions={latest && resume("Resume")}>
          This turn ended before the agent had finished.
        </Callout>
      );
    }
    if (status === "step_limit") {
      return (
        <Callout tone={tone} title="Step limit reached" actions={latest && limitButtons}>
          {turn.shares.length > 1 || steps.some((step) => step.calls.some((call) => call.delegate))
            ? `The team has used all the model requests that ${readableName(turn.agent)} allows for one message.`
            : "The agent has used all the model requests that it may make for one message."}
        </Callout>
      );
    }
    // Trying again would hit the same limit, but a new message starts a new count.
    if (error?.code === "limit") {
      return (
        <Callout tone={tone} title="Limit reached" actions={latest && limitButtons}>
          {error.message}
          {latest && <p className="muted">Continue sends a new message, which may use as much again.</p>}
        </Callout>
      );
    }
    if (error?.code === "repeating") {
      const { title, advice, agent } = describeRepetition(turn);
      const actions = (
        <>
          <Button onClick={() => editAgent(agent)}>{`Edit ${readableName(agent)}`}</Button>
          {resume("Try again")}
        </>
      );
      return (
        <Callout tone={tone} title={title} actions={latest && actions}>
          {error.message}
          {latest && <p className="muted">{advice}</p>}
        </Callout>
      );
    }
    if (error?.code === "interrupted" && !owesSummary) {
      return (
        <Callout tone={tone} title="Interrupted" actions={latest && resume("Resume")}>
          {error.message}
        </Callout>
      );
    }
    if (error) {
      const actions = (
        <>
          {isAboutKey(error) && <Button onClick={() => openSettings("Providers")}>Open Settings</Button>}
          {error.code === "server" && <Button onClick={() => openTools()}>Open Tools</Button>}
          {isAnswered(turn) && <Button onClick={() => run(() => backend.stop(session))}>Give it up</Button>}
          {resume("Try again")}
        </>
      );
      if (owesSummary) {
        return (
          <Callout tone={tone} title="The summary failed" actions={latest && actions}>
            {error.message}
            {!error.message.includes(NOTHING_LOST) && <p className="muted">{NOTHING_LOST}</p>}
          </Callout>
        );
      }
      return <ErrorCallout error={error} title="This turn failed" actions={latest && actions} />;
    }
    if (status === "done" && state?.type === "replied" && state.stop.type === "length") {
      return (
        <Callout tone={tone} icon={Scissors} title="Cut short" actions={latest && continueButton}>
          The reply reached the output limit.
        </Callout>
      );
    }
    if (status === "done" && isEmpty(steps.at(-1))) {
      return <Callout tone={tone} title="The model sent an empty reply" actions={latest && continueButton} />;
    }
    return null;
  }

  return (
    <>
      {ending()}
      {latest && <ErrorCallout error={actionError} />}
    </>
  );
}
