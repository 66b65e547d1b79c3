import type { CallView } from "../../backend/types";
import { CallName } from "../../calls/CallName";
import { Button } from "../../kit/Button";
import { Callout } from "../../kit/Callout";
import { useStableCard } from "../approvals/useStableCard";

type Props = { call: CallView; onOpen: () => void; onPutOff: () => void };

/** Says that an approval did not settle a call, and leads back to its card. */
export function AskedAgainNotice({ call, onOpen, onPutOff }: Props) {
  // The notice can cover a card's buttons, so the card must ignore a click that comes just after it goes.
  useStableCard();
  const unknown = call.outcome === "outcome_unknown";
  const actions = (
    <>
      <Button look="primary" onClick={onOpen}>
        Go back to it
      </Button>
      <Button onClick={onPutOff}>Later</Button>
    </>
  );
  return (
    <Callout
      tone="bad"
      title={unknown ? "A call that you approved got no clear answer" : "A call that you approved has not run"}
      actions={actions}
    >
      <p className="row">
        <CallName call={call} />
      </p>
      {unknown ? "It may have run, and it waits for you again." : "Something changed, so it needs a new decision."}{" "}
      Choose here before you approve another call.
    </Callout>
  );
}
