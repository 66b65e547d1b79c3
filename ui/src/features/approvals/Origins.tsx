import { ArrowUpRight, Flag as FlagIcon, Info } from "lucide-react";
import type { CallView, Flag, Origin, Place, Source } from "../../backend/types";
import { isSubmitted } from "../../calls/explanations";
import { isWarning } from "../../calls/flags";
import { Quoted } from "../../calls/Quoted";
import { PLAYGROUND } from "../../kit/text/format";
import { Revealed } from "../../kit/text/Revealed";
import { revealInline } from "../../kit/text/reveal";
import { editAgent, inspect, showInChat } from "../navigation/navigation";
import "./origins.css";

function placeName(place: Place) {
  switch (place.type) {
    case "message":
      return "User's message";
    case "decision":
      return "Earlier decision";
    case "result":
      return `${place.untrusted ? "Untrusted result" : "Result"} of ${revealInline(place.tool)}`;
    case "instructions":
      return "Agent's instructions";
    case "schema":
      return "Tool's definition";
  }
}

function visit(call: CallView, { place, ...quote }: Source) {
  if (place.type === "schema") return inspect({ type: "call", call: call.id, tab: "Schema" });
  // A submitted call has no request that would hold the instructions.
  if (place.type === "instructions" && isSubmitted(call)) return editAgent(call.agents[0] ?? "");
  // The recorded request holds the instructions as they were at the time of the call.
  if (place.type === "instructions") return inspect({ type: "call", call: call.id, tab: "Wire" });
  const source = place.type === "message" ? null : place.call;
  showInChat(call.session, { turn: place.turn, call: source, part: place.type, quote });
}

/** Shows where a value appears in the chat. Appearing there does not make it right, so nothing is marked as good. */
export function Origins({ call, origin, flag }: { call: CallView; origin: Origin; flag: Flag | undefined }) {
  // In the playground the message is the call itself, so quoting it would prove nothing.
  const sources = origin.sources.filter(({ place }) => call.agents[0] !== PLAYGROUND || place.type !== "message");
  if (!flag && sources.length === 0) return null;
  return (
    <div className="origins">
      {flag && (
        <strong className="argument-fault" data-level={flag.level}>
          {isWarning(flag) ? <FlagIcon /> : <Info />}
          <span>
            <Revealed text={flag.says} />
          </span>
        </strong>
      )}
      {sources.map((source) => (
        <button key={placeName(source.place)} type="button" className="source" onClick={() => visit(call, source)}>
          <span className="source-place">{placeName(source.place)}</span>
          <span className="source-quote">
            {/* The text around a value in a schema is only JSON syntax, so it is left out. */}
            <Quoted {...source} {...(source.place.type === "schema" && { before: "", after: "" })} />
          </span>
          <ArrowUpRight />
        </button>
      ))}
    </div>
  );
}
