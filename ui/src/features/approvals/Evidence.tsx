import type { CallView, Field, FieldValue, Question, ToolKind } from "../../backend/types";
import { ArgumentList } from "../../calls/ArgumentList";
import { type ArgumentRow, argumentRows, besideDiff } from "../../calls/argumentRows";
import { wasSent } from "../../calls/explanations";
import { isWarning } from "../../calls/flags";
import { Callout } from "../../kit/Callout";
import { Fact, Facts } from "../../kit/Facts";
import { writeExact } from "../../kit/json/exactJson";
import { pointerKeys } from "../../kit/json/pointer";
import { shapeBelow } from "../../kit/schema-form/formValue";
import { shapeOf } from "../../kit/schema-form/shape";
import { TextBlock } from "../../kit/TextBlock";
import { Revealed } from "../../kit/text/Revealed";
import { revealInline } from "../../kit/text/reveal";
import { AskReasons } from "./AskReasons";
import { CardPrecheck } from "./CardPrecheck";
import { FlagCallouts } from "./FlagCallouts";
import { Origins } from "./Origins";
import { useSchema } from "./queries";

const TARGETS: Record<ToolKind, string> = {
  http: "Request",
  command: "Command",
  function: "Function",
  mcp: "MCP server",
  memory: "Memory",
  delegate: "Gives a task to",
  handoff: "Hands the chat to",
  plan: "Plan",
  files: "Folders",
};

const TYPES: Record<FieldValue["type"], string> = {
  string: "text",
  number: "number",
  boolean: "true or false",
  null: "no value",
  array: "list",
  object: "group",
};

const NOTE_LENGTH = 160;

/** Shows what a person needs to decide a call: its flags, arguments, sources, precheck and target. */
export function Evidence({ call, question }: { call: CallView; question: Question }) {
  const { card, fields, precheck } = call;
  const unknown = call.outcome === "outcome_unknown";
  const sent = wasSent(call);
  // Sources help to judge whether values are right, which no longer matters once the call has been sent.
  const origins = new Map(sent ? [] : call.origins.map((origin) => [origin.pointer, origin]));
  const flags = new Map(call.flags.map((flag) => [flag.at, flag]));

  const shape = shapeOf(useSchema(call).data ?? {});

  function note({ pointer, value }: ArgumentRow) {
    const { description } = pointerKeys(pointer).reduce(shapeBelow, shape);
    const explanation = description.replace(/\s+/g, " ").replace(/\.$/, "");
    const brief = explanation.length > NOTE_LENGTH ? `${explanation.slice(0, NOTE_LENGTH)}…` : explanation;
    return [revealInline(brief), value && TYPES[value.type]].filter(Boolean).join(" · ");
  }

  function evidence({ pointer }: ArgumentRow) {
    const origin = origins.get(pointer);
    const flag = flags.get(pointer);
    return (
      origin && { flagged: !!flag && isWarning(flag), content: <Origins call={call} origin={origin} flag={flag} /> }
    );
  }

  const all = argumentRows(fields ?? []);
  const rows = precheck?.is_diff && !sent ? besideDiff(all, (row) => flags.has(row.pointer)) : all;

  return (
    <>
      <FlagCallouts
        flags={call.flags.filter((flag) => flag.at === null)}
        duplicate={question.duplicate}
        session={call.session}
      />
      {sent && <h3 className="eyebrow">What was sent</h3>}
      {fields ? (
        <ArgumentList rows={rows} note={note} evidence={evidence} />
      ) : (
        <TextBlock title="Arguments" text={call.arguments} />
      )}
      {precheck && !sent && <CardPrecheck call={call} precheck={precheck} />}
      <Facts>
        {card && card.target !== call.tool && (
          <Fact name={TARGETS[card.kind === "files" && call.tool === "run_check" ? "command" : card.kind]}>
            <code>
              <Revealed text={card.kind === "http" ? sentTo(card.target, fields ?? []) : card.target} />
            </code>
          </Fact>
        )}
        {unknown && card?.kind === "http" && (
          <Fact name="Idempotency-Key">
            <code>{`countersign-${call.id}`}</code>
          </Fact>
        )}
        {unknown && call.detail && (
          <Fact name="What is known">
            <Revealed text={call.detail} allowed={"\n"} />
          </Fact>
        )}
        {!unknown && <AskReasons reasons={question.reasons} />}
      </Facts>
      {sent && card?.kind === "command" && (
        <Callout tone="warn" title="After a crash, the command may still be running">
          Make sure that it has ended before you choose.
        </Callout>
      )}
    </>
  );
}

/** Fills a call's values into the URL of an HTTP tool. */
const sentTo = (target: string, fields: Field[]) =>
  target.replace(/\{([^{}]+)\}/g, (placeholder, name) => {
    const value = fields.find((it) => it.name === name)?.value;
    if (!value || value.type === "array" || value.type === "object") return placeholder;
    return encodeURIComponent(value.type === "string" ? value.value : writeExact(value));
  });
