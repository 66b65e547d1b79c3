import { ArrowRightLeft } from "lucide-react";
import type { CallId } from "../../backend/types";
import { readableName } from "../../kit/text/format";
import { inspect } from "../navigation/navigation";
import "./team.css";

export const Handoff = ({ call, to }: { call: CallId; to: string }) => (
  <button
    type="button"
    className="handoff row"
    title="Inspect this handoff"
    onClick={() => inspect({ type: "call", call })}
  >
    <ArrowRightLeft />
    {`Handed over to ${readableName(to)}`}
  </button>
);
