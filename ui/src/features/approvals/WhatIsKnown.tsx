import type { CallView } from "../../backend/types";
import { wasSent } from "../../calls/explanations";
import { Callout } from "../../kit/Callout";
import { Fact, Facts } from "../../kit/Facts";
import { Revealed } from "../../kit/text/Revealed";
import { FactsNow } from "./FactsNow";
import { Target } from "./Target";

/** Shows what a person needs in order to find out whether a call with an unknown outcome took effect. */
export function WhatIsKnown({ call }: { call: CallView }) {
  const hasFacts = call.briefing.facts.length > 0;
  return (
    <>
      <Facts>
        {/* Without facts to look up again, a person must search the other system for the request. */}
        {!hasFacts && <Target call={call} />}
        {call.detail && (
          <Fact name="What is known">
            <Revealed text={call.detail} allowed={"\n"} />
          </Fact>
        )}
      </Facts>
      {wasSent(call) && call.card?.kind === "command" && (
        <Callout tone="warn" title="After a crash, the command may still be running">
          Make sure that it has ended before you choose.
        </Callout>
      )}
      {hasFacts && <FactsNow call={call.id} />}
    </>
  );
}
