import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { backend } from "../../backend/methods";
import type { InsightFilter, InsightPart, InsightRow } from "../../backend/types";
import { CallPreview } from "../../calls/CallPreview";
import { OutcomeBadge } from "../../calls/OutcomeBadge";
import { ToolName } from "../../calls/ToolName";
import { Loaded, Placeholder } from "../../kit/Placeholder";
import { cost, count, duration, moment } from "../../kit/text/format";
import { Panel } from "../inspector/Panel";
import { inspectAt } from "../navigation/navigation";
import "./figure-rows.css";

const ORDERS: Partial<Record<InsightPart, string>> = {
  decided: "longest wait first",
  runs: "slowest first",
  slow_replies: "slowest first",
  costly_replies: "costliest first",
};

/** Lists the calls or replies behind a figure. */
export function FigureInspector({ title, filter }: { title: string; filter: InsightFilter }) {
  const query = useQuery({
    queryKey: ["log", "figure", filter],
    queryFn: () => backend.insightRows(filter),
    gcTime: 0,
  });
  const order = (filter.only && ORDERS[filter.only]) ?? "newest first";
  return (
    <Panel title={title}>
      <Loaded query={query}>
        {({ total, rows }) =>
          total === 0 ? (
            <Placeholder icon={SearchX} title="None in this period">
              {null}
            </Placeholder>
          ) : (
            <div>
              <p className="eyebrow">{`${rows.length < total ? `${count(rows.length)} of ${count(total)}` : `${count(total)} in all`}, ${order}`}</p>
              <ol className="figure-rows plain-list">
                {rows.map((row) => (
                  <Row key={`${row.session} ${row.request} ${row.call}`} {...row} />
                ))}
              </ol>
            </div>
          )
        }
      </Loaded>
    </Panel>
  );
}

function Row({ session, title, turn, at, request, model, call, tool, outcome, ...row }: InsightRow) {
  // A link to a reply leads to the turn's last one. Only an answer without a call is sure to be last, so others link to
  // the message.
  const part = call ? "call" : outcome ? "reply" : "message";
  const open = () =>
    inspectAt(
      session,
      { turn, call, part, quote: null },
      call ? { type: "call", call } : { type: "reply", session, request, turn },
    );
  const facts = [
    moment(at),
    call && (model || "called by hand"),
    row.wait_ms !== null && `waited ${duration(row.wait_ms)}`,
    row.duration_ms !== null && `took ${duration(row.duration_ms)}`,
    outcome === null && cost(row.usd),
  ].filter(Boolean);

  return (
    <li>
      <button type="button" title="Open in its chat" onClick={open}>
        <span className="row">
          {tool === null ? <strong className="truncate">{model}</strong> : <ToolName name={tool} />}
          <span className="push">{outcome && <OutcomeBadge outcome={outcome} />}</span>
        </span>
        {call && <CallPreview fields={null} raw={row.arguments} />}
        <span className="truncate">{title}</span>
        <small className="muted">{facts.join(" · ")}</small>
      </button>
    </li>
  );
}
