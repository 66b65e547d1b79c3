import { CircleAlert, CircleCheck, CircleStop, LoaderCircle, Pencil, RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { backend } from "../../backend/methods";
import type { ServerRow } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Badge } from "../../kit/Badge";
import { IconButton } from "../../kit/Button";
import { Callout, ErrorCallout } from "../../kit/Callout";
import { Fold } from "../../kit/Fold";
import { TextBlock } from "../../kit/TextBlock";
import { plural } from "../../kit/text/format";
import { Revealed } from "../../kit/text/Revealed";
import { openTools } from "../navigation/navigation";
import { RemoveButton } from "./RemoveButton";
import "./server-status.css";

const STATES = {
  stopped: { children: "Stopped", tone: "neutral", icon: CircleStop },
  starting: { children: "Starting", tone: "accent", icon: LoaderCircle },
  running: { children: "Running", tone: "good", icon: CircleCheck },
  failed: { children: "Failed", tone: "bad", icon: CircleAlert },
} as const;

export function ServerStatus({
  server: { name, target, state, tools, log },
  children,
}: {
  server: ServerRow;
  children?: ReactNode;
}) {
  const { run, busy, error } = useAction();
  return (
    <div className="server-status stack">
      <div className="row">
        <div className="list-text">
          <div className="row">
            <h3 className="truncate">{name}</h3>
            <Badge {...STATES[state.type]} />
          </div>
          <p className="truncate" title={target}>
            <code>
              <Revealed text={target} />
            </code>
          </p>
        </div>
        {tools.length > 0 && <span className="list-figure">{plural(tools.length, "tool")}</span>}
        <span className="row-actions">
          <IconButton
            label={`Restart ${name}`}
            icon={RotateCw}
            busy={busy}
            onClick={() => run(() => backend.startServer(name, true))}
          />
          <IconButton label={`Edit ${name}`} icon={Pencil} onClick={() => openTools({ type: "server", name })} />
          <RemoveButton kind="server" name={name} />
        </span>
      </div>
      {state.type === "failed" && (
        <Callout tone="bad">
          <Revealed text={state.why} allowed={"\n"} />
        </Callout>
      )}
      {state.type === "stopped" && <ErrorCallout error={error} />}
      {children}
      {log.length > 0 && (
        <Fold summary={`Log, ${plural(log.length, "line")}`}>
          <TextBlock title={`Log of ${name}`} text={log.join("\n")} />
        </Fold>
      )}
    </div>
  );
}
