import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { backend } from "../../backend/methods";
import type { CallDetail, CallId } from "../../backend/types";
import { isSubmitted } from "../../calls/explanations";
import { OutcomeBadge } from "../../calls/OutcomeBadge";
import { Pictures } from "../../calls/Pictures";
import { ToolName } from "../../calls/ToolName";
import { Fold } from "../../kit/Fold";
import { Loaded } from "../../kit/Placeholder";
import { Tabs } from "../../kit/Tabs";
import { TextBlock } from "../../kit/TextBlock";
import { Revealed } from "../../kit/text/Revealed";
import { parseRecalled } from "../memory/parseRecalled";
import { RecallResult } from "../memory/RecallResult";
import type { CallTab } from "../navigation/navigation";
import { CheckedArguments } from "./CheckedArguments";
import { Panel } from "./Panel";
import { Stages } from "./Stages";
import { Wire } from "./Wire";

const isFinal = (detail?: CallDetail) =>
  detail?.call.outcome === "executed" && detail.stages.every(({ state }) => state !== "current" && state !== "ahead");

export function CallInspector({ id, firstTab = "Arguments" }: { id: CallId; firstTab?: CallTab }) {
  const [tab, setTab] = useState(firstTab);
  const detail = useQuery({
    queryKey: ["log", "call", id],
    queryFn: () => backend.callDetail(id),
    // A result can be megabytes, so a finished call is neither read again nor kept in the cache.
    staleTime: (query) => (isFinal(query.state.data) ? "static" : 0),
    gcTime: 0,
  });
  const call = detail.data?.call;

  return (
    <Panel
      title={call ? <ToolName name={call.tool} /> : "Call"}
      badge={call && <OutcomeBadge outcome={call.outcome} />}
    >
      <Loaded query={detail}>
        {(data) => (
          <>
            {data.call.briefing.title !== null && (
              <p className="inspector-sentence">
                <Revealed text={data.call.briefing.title} />
              </p>
            )}
            <Stages stages={data.stages} />
            <Tabs
              label="About this call"
              current={tab}
              onChange={setTab}
              panels={{
                Arguments: <CheckedArguments {...data} />,
                Schema: <Schema {...data} />,
                Result: (
                  <>
                    <Pictures images={data.images} />
                    <Result {...data} />
                  </>
                ),
                ...(data.call.caller.type === "model" && {
                  Wire: <Wire session={data.call.session} request={data.call.caller.request} />,
                }),
              }}
            />
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function Schema({ call, schema }: CallDetail) {
  if (schema === null) return <p className="muted">This call was not held against a schema.</p>;
  return (
    <>
      {call.card?.description && (
        <p className="muted">
          <Revealed text={call.card.description} allowed={"\n"} />
        </p>
      )}
      <TextBlock title="The schema at the time of the call" text={JSON.stringify(schema, null, 2)} />
    </>
  );
}

const WITH_MODEL = {
  nothing: "There is nothing to tell the model yet.",
  told: "What the model is told",
  tooLarge: "The result was too large for the model, which is told only a part.",
};

const WITHOUT_MODEL = {
  nothing: "There is no result yet.",
  told: "What a model would be told",
  tooLarge: "The result is too large for a model, which would be told only a part.",
};

function Result({ call, whole_result }: CallDetail) {
  const [tab, setTab] = useState<"Told" | "Whole">("Told");
  const words = isSubmitted(call) ? WITHOUT_MODEL : WITH_MODEL;
  if (!call.detail && call.outcome !== "executed") return <p className="muted">{words.nothing}</p>;

  const told = <TextBlock title={words.told} text={call.detail} />;
  const recalled = call.card?.kind === "memory" && parseRecalled(call.detail);
  if (recalled) {
    return (
      <>
        <RecallResult {...recalled} />
        <Fold summary="Exact text">{told}</Fold>
      </>
    );
  }
  if (whole_result === null) return told;
  return (
    <>
      <p className="muted">{words.tooLarge}</p>
      <Tabs
        label="Result"
        current={tab}
        onChange={setTab}
        panels={{ Told: told, Whole: <TextBlock title="The whole result" text={whole_result} /> }}
      />
    </>
  );
}
