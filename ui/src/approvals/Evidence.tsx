import type { CallView, FieldValue, Question, ToolKind } from "../backend/types";
import { ArgumentList } from "../calls/ArgumentList";
import { type ArgumentRow, argumentRows, pointerKeys } from "../calls/argumentRows";
import { besideDiff } from "../calls/besideDiff";
import { isWarning } from "../calls/flags";
import { wasSent } from "../calls/wasSent";
import { Callout } from "../kit/Callout";
import { Fact, Facts } from "../kit/Facts";
import { TextBlock } from "../kit/TextBlock";
import { Origins } from "../provenance/Origins";
import { shapeBelow } from "../schema-form/entry";
import { shapeOf } from "../schema-form/shape";
import { Revealed } from "../text/Revealed";
import { revealInline } from "../text/reveal";
import { AskReasons } from "./AskReasons";
import { CardPrecheck } from "./CardPrecheck";
import { FlagCallouts } from "./FlagCallouts";
import { sentTo } from "./sentTo";
import { useSchema } from "./useSchema";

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

/** All that a person has to go on. */
export function Evidence({ call, question }: { call: CallView; question: Question }) {
  const { card, fields, precheck } = call;
  const unknown = call.outcome === "outcome_unknown";
  const sent = wasSent(call);
  // Once it has been sent, the question is no longer whether its values are right.
  const origins = new Map(sent ? [] : call.origins.map((origin) => [origin.pointer, origin]));
  const flags = new Map(call.flags.map((flag) => [flag.at, flag]));

  const shape = shapeOf(useSchema(call).data ?? {});

  function note({ pointer, value }: ArgumentRow) {
    const { description } = pointerKeys(pointer).reduce(shapeBelow, shape);
    const meaning = description.replace(/\s+/g, " ").replace(/\.$/, "");
    const brief = meaning.length > NOTE_LENGTH ? `${meaning.slice(0, NOTE_LENGTH)}…` : meaning;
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
