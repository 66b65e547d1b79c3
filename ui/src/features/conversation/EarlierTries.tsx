import { Braces } from "lucide-react";
import type { SessionId, StepView } from "../../backend/types";
import { IconButton } from "../../kit/Button";
import { Fold } from "../../kit/Fold";
import { plural } from "../../kit/text/format";
import { inspect } from "../navigation/navigation";

export function EarlierTries({ session, tries }: { session: SessionId; tries: StepView[] }) {
  return (
    <Fold summary={plural(tries.length, "earlier try", "earlier tries")}>
      {tries.map(({ request, state }) => (
        <div key={request} className="row muted">
          {state.type === "failed" ? state.error.message : "It was never answered."}
          <IconButton
            label="Inspect this try"
            icon={Braces}
            onClick={() => inspect({ type: "reply", session, request })}
          />
        </div>
      ))}
    </Fold>
  );
}
