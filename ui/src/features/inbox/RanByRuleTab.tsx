import { useInfiniteQuery } from "@tanstack/react-query";
import { ListChecks } from "lucide-react";
import { backend } from "../../backend/methods";
import type { Ledger, LedgerRow } from "../../backend/types";
import { Amount } from "../../calls/Amount";
import { NameOrPreview } from "../../calls/CallName";
import { OutcomeBadge } from "../../calls/OutcomeBadge";
import { Button } from "../../kit/Button";
import { parseFields } from "../../kit/json/exactJson";
import { PageBody } from "../../kit/Page";
import { Loaded, Placeholder } from "../../kit/Placeholder";
import { listed, moment, plural } from "../../kit/text/format";
import { revealInline } from "../../kit/text/reveal";
import { inspect, openAudit } from "../navigation/navigation";

const UNSEEN = { tool: null, from: null, to: null, only_unseen: true };
const PAGE_SIZE = 50;

function summaryOf({ count, totals }: Ledger) {
  const worth = totals.length > 0 ? `, for ${listed(totals.map((it) => it.text))} in all` : "";
  return revealInline(`${plural(count, "call")} ran without a person seeing ${count === 1 ? "it" : "them"}${worth}.`);
}

/** Lists the gated calls that nobody saw, because a rule or an allowance let them run. */
export function RanByRuleTab() {
  const query = useInfiniteQuery({
    queryKey: ["log", "ran by rule"],
    queryFn: ({ pageParam }) => backend.ledger(UNSEEN, { offset: pageParam, limit: PAGE_SIZE }),
    initialPageParam: 0,
    getNextPageParam: ({ rows }) => rows.next,
    gcTime: 0,
  });
  const newest = query.data?.pages[0];
  // A call that runs between two reads moves the pages, so a row can come twice.
  const rows = new Map(query.data?.pages.flatMap((page) => page.rows.items).map((row) => [row.call, row]));

  return (
    <PageBody>
      <Loaded query={query}>
        {() =>
          newest && rows.size > 0 ? (
            <>
              <p className="muted">{summaryOf(newest)}</p>
              <ol className="queue plain-list" aria-label="Calls that ran by rule">
                {[...rows.values()].map((row) => (
                  <Row key={row.call} {...row} />
                ))}
              </ol>
              {query.hasNextPage && (
                <Button look="quiet" busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
                  Show older calls
                </Button>
              )}
            </>
          ) : (
            <Placeholder icon={ListChecks} title="Nothing has run by rule">
              <p>When a rule or an allowance lets a gated call run without asking, it is listed here.</p>
            </Placeholder>
          )
        }
      </Loaded>
    </PageBody>
  );
}

function Row({ call, session, at, tool, title, amount, outcome, by, arguments: raw }: LedgerRow) {
  // Only the audit log still knows a call whose chat has been deleted.
  const open = () => (session === null ? openAudit(call) : inspect({ type: "call", call }));
  return (
    <li>
      <button type="button" className="queue-row" onClick={open}>
        <span className="row">
          <NameOrPreview title={title} tool={tool} fields={parseFields(raw)} raw={raw} />
          {outcome !== "executed" && <OutcomeBadge outcome={outcome} />}
          <Amount amount={amount} />
        </span>
        <span className="muted">{`${moment(at)} · ${by.type === "allowance" ? "By allowance" : "By rule"}`}</span>
      </button>
    </li>
  );
}
