import { memo } from "react";
import { useNavigation } from "../app/navigation";
import type { SessionId, TurnView } from "../backend/types";
import { SummaryMarker } from "../context/SummaryMarker";
import { ForkButton } from "../fork/ForkButton";
import { stepOf } from "../search/hits";
import { EarlierTries } from "./EarlierTries";
import { Progress } from "./Progress";
import { Step } from "./Step";
import { TurnEnding } from "./TurnEnding";
import { isAnswered, isFinished, timeline } from "./timeline";
import { UserMessage } from "./UserMessage";
import "./turn.css";

type Props = { session: SessionId; turn: TurnView; latest: boolean; hasNewestSummary: boolean };

export const Turn = memo(function Turn({ session, turn, latest, hasNewestSummary }: Props) {
  const spot = useNavigation(({ spot }) => (spot?.part === "reply" && spot.turn === turn.number ? spot : null));
  const spotted = spot && stepOf(turn.steps, spot.quote);
  const items = timeline(turn);
  const last = items.at(-1);
  const unfinished = last?.type === "summary" && !isFinished(last) ? last : null;
  const running = turn.status === "running";
  const holding = hasNewestSummary ? turn.checkpoints.at(-1) : undefined;

  return (
    <section className="turn" data-status={turn.status}>
      <div className="user-line">
        <ForkButton session={session} turn={turn} />
        <UserMessage turn={turn} />
      </div>
      {items.map((item) =>
        item.type === "summary" ? (
          !(running && item === unfinished) && (
            <SummaryMarker key={item.seq} session={session} summary={item} holding={holding?.seq} />
          )
        ) : (
          <Step
            key={item.seq}
            session={session}
            agent={turn.agent}
            step={item.step}
            spotted={item.step === spotted}
            failedOn={turn.error?.code === "provider" && item === last}
            noCall={turn.no_call_decided && item.step === turn.steps.at(-1)}
          >
            {item.earlier.length > 0 ? <EarlierTries session={session} tries={item.earlier} /> : null}
          </Step>
        ),
      )}
      {running ? (
        <Progress turn={turn} summary={unfinished} />
      ) : (
        <TurnEnding session={session} turn={turn} latest={latest} owesSummary={!!unfinished || isAnswered(turn)} />
      )}
    </section>
  );
});
