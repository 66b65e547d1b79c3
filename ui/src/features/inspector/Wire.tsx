import { useQuery } from "@tanstack/react-query";
import { Split } from "lucide-react";
import { useState } from "react";
import { ofSession } from "../../backend/cache";
import { backend } from "../../backend/methods";
import type { SessionId, WireView } from "../../backend/types";
import { Button } from "../../kit/Button";
import { CopyButton } from "../../kit/CopyButton";
import { Fact, Facts } from "../../kit/Facts";
import { Fold } from "../../kit/Fold";
import { Loaded } from "../../kit/Placeholder";
import { Tabs } from "../../kit/Tabs";
import { TextBlock } from "../../kit/TextBlock";
import { askAgain } from "../navigation/navigation";
import { useStep } from "../transcript/useStep";
import { RequestChanges } from "./RequestChanges";

export function Wire({ session, request, turn }: { session: SessionId; request: number; turn?: number }) {
  const [tab, setTab] = useState<"Request" | "Changes" | "Reply">("Request");
  const found = useStep(session, request, turn);
  const wire = useQuery({
    queryKey: ["log", "wire", session, request],
    queryFn: () => backend.wire(session, request),
    meta: ofSession(session),
    staleTime: (query) => (query.state.data?.reply ? "static" : 0),
    gcTime: 0,
  });

  return (
    <Loaded query={wire}>
      {(data) => (
        <div className="stack">
          {found && !found.isSummary && (
            <Button icon={Split} onClick={() => askAgain(session, found.turn.number, request)}>
              Ask again from here
            </Button>
          )}
          <Tabs
            label="On the wire"
            current={tab}
            onChange={setTab}
            panels={{
              Request: <Request {...data} />,
              Changes: <RequestChanges session={session} request={request} />,
              Reply: <Reply {...data} />,
            }}
          />
        </div>
      )}
    </Loaded>
  );
}

function Request({ url, curl, headers, body, body_indented, sha256 }: WireView) {
  return (
    <>
      {url ? (
        <code className="wire-address">{url}</code>
      ) : (
        <p className="muted">The rehearsal sends nothing over the network.</p>
      )}
      {curl && (
        <p className="row muted">
          <CurlHint variables={curlVariables(curl)} />
          <span className="push">
            <CopyButton text={curl} label="Copy as curl" />
          </span>
        </p>
      )}
      <Fold summary="Headers, hash and exact bytes">
        <Facts>
          {headers.map(([name, value]) => (
            <Fact key={name} name={name}>
              <code>{value}</code>
            </Fact>
          ))}
          <Fact name="SHA-256 of the body">
            <code>{sha256}</code>
          </Fact>
        </Facts>
        <TextBlock title="Body, exact" text={body} />
      </Fold>
      <TextBlock title="Body, indented" text={body_indented} />
    </>
  );
}

const CurlHint = ({ variables }: { variables: string[] }) => (
  <span>
    Copy as curl.
    {variables.length > 0 && (
      <>
        {" Secrets are left out: set "}
        <code>{variables.join(", ")}</code>.
      </>
    )}
  </span>
);

function Reply({ status, reply }: WireView) {
  const title = status === null ? "Reply" : `HTTP ${status}`;
  if (reply !== null) return <TextBlock title={title} text={reply} />;
  return <p className="muted">{status === null ? "No reply has been recorded." : `${title}, with no body.`}</p>;
}

/**
 * Lists the variables that replace secrets in a curl command. The body is skipped, since the same words are only text
 * there.
 */
export function curlVariables(curl: string) {
  const [headers = ""] = curl.split("\n  --data-binary ", 1);
  return [...new Set(headers.match(/\$(?:API_KEY|HEADER_\w+)/g))];
}
