import type { CallView } from "../../backend/types";
import { CallChip } from "../../calls/CallChip";
import { inspect, useNavigation } from "../navigation/navigation";

/** A click on the call's chip opens the call in the inspector, and a second click closes the inspector. */
export function InspectableCall({ call, paused }: { call: CallView; paused?: boolean }) {
  const inspected = useNavigation(({ subject }) => subject?.type === "call" && subject.call === call.id);
  const toggle = () => inspect(inspected ? null : { type: "call", call: call.id });
  return <CallChip call={call} paused={paused} inspected={inspected} onClick={toggle} />;
}
