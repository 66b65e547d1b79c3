import { Equal, EqualNot } from "lucide-react";
import type { CallPair, Replay, ReplayedTurn } from "../../backend/types";
import { Badge } from "../../kit/Badge";
import { Callout } from "../../kit/Callout";
import { plural, sessionSpend } from "../../kit/text/format";
import { TriedCallView, Words } from "./TriedCallView";

export function ReplayResult({ same, stopped, turns, spend, isStale }: Replay & { isStale: boolean }) {
  const differing = turns.flatMap((turn) => turn.calls).filter((pair) => !pair.same).length;
  const verdict = differing > 0 ? plural(differing, "call differs", "calls differ") : "The replay stopped early";
  const facts = [`${plural(turns.length, "turn")} replayed`, sessionSpend(spend)].filter(Boolean).join(" · ");
  return (
    <>
      <Callout tone={same ? "good" : "warn"} title={same ? "The calls are the same" : verdict}>
        {stopped && <p>{differing > 0 ? `The replay stopped early. ${stopped}` : stopped}</p>}
        <p className="muted">{isStale ? `${facts}. The variant has been edited since.` : facts}</p>
      </Callout>
      {turns.map((turn) => (
        <Turn key={turn.number} {...turn} />
      ))}
    </>
  );
}

function Turn({ number, message, calls, recorded_text, replayed_text }: ReplayedTurn) {
  const same = calls.every((pair) => pair.same);
  return (
    <section className="replayed-turn card" aria-label={`Turn ${number}`}>
      <header className="row">
        <span className="muted">{`Turn ${number}`}</span>
        <h2 className="truncate">{message.slice(0, 300)}</h2>
        <span className="push row">
          <Badge tone={same ? "good" : "warn"} icon={same ? Equal : EqualNot}>
            {same ? "Same calls" : "Differs"}
          </Badge>
        </span>
      </header>
      <table>
        <thead>
          <tr>
            <th className="eyebrow">Recorded</th>
            <th className="eyebrow">Replayed</th>
          </tr>
        </thead>
        <tbody>
          {calls.map((pair, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a turn may make one call twice, and never changes
            <Pair key={index} {...pair} />
          ))}
          <tr>
            <td>{recorded_text ? <Words text={recorded_text} /> : <p className="muted">No answer</p>}</td>
            <td>{replayed_text ? <Words text={replayed_text} /> : <p className="muted">No answer</p>}</td>
          </tr>
        </tbody>
      </table>
    </section>
  );
}

function Pair({ recorded, replayed, same, differing }: CallPair) {
  const side = (call: typeof recorded, absence: string) =>
    call ? <TriedCallView call={call} differing={differing} /> : <p className="absent-call">{absence}</p>;
  const differsInFault = !same && recorded && replayed && differing.length === 0 && !recorded.fault !== !replayed.fault;
  return (
    <tr data-same={same}>
      <td>{side(recorded, "Not called in the recording")}</td>
      <td>
        {side(replayed, "Not called in the replay")}
        {differsInFault && (
          <p className="muted">{`The same call, but it is ${replayed.fault ? "now" : "no longer"} refused.`}</p>
        )}
      </td>
    </tr>
  );
}
