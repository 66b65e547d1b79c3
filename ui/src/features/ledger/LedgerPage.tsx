import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { BookText, SearchX } from "lucide-react";
import { useState } from "react";
import { backend } from "../../backend/methods";
import type { Ledger, LedgerFilter } from "../../backend/types";
import { Button } from "../../kit/Button";
import { DayField, SelectField } from "../../kit/Field";
import { PageBody, TitleBar } from "../../kit/Page";
import { Loaded, Placeholder } from "../../kit/Placeholder";
import { count } from "../../kit/text/format";
import { LedgerRows } from "./LedgerRows";
import { Totals } from "./Totals";
import { useExport } from "./useExport";
import "./ledger.css";

const EVERYTHING: LedgerFilter = { tool: null, from: null, to: null, only_unseen: false };
const PAGE = 50;

export default function LedgerPage() {
  const [{ filter, offset }, setView] = useState({ filter: EVERYTHING, offset: 0 });
  const query = useQuery({
    queryKey: ["log", "ledger", filter, offset],
    // The previous page stays in view while the next is read, so each page carries its own offset.
    queryFn: async () => ({ ...(await backend.ledger(filter, { offset, limit: PAGE })), offset }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const csv = useExport(filter, !query.data?.count);
  const narrow = (keys: Partial<LedgerFilter>) => setView({ filter: { ...filter, ...keys }, offset: 0 });

  function body(ledger: Ledger & { offset: number }) {
    if (ledger.tools.length === 0) return <NothingYet />;
    if (ledger.count === 0) return <NoMatch onClear={() => narrow(EVERYTHING)} />;
    return (
      <>
        <Totals ledger={ledger} onPickDay={(day) => narrow({ from: day, to: day })} />
        <Pager ledger={ledger} offset={ledger.offset} onMove={(offset) => setView({ filter, offset })} />
        <LedgerRows rows={ledger.rows.items} />
      </>
    );
  }

  return (
    <>
      <TitleBar title="Ledger">
        <span className="muted truncate">Each action that was taken, and who signed it</span>
        {csv.button}
      </TitleBar>
      <PageBody wide>
        {csv.result}
        {query.data?.tools.length !== 0 && (
          <Filters filter={filter} tools={query.data?.tools ?? []} onChange={narrow} />
        )}
        <Loaded query={query}>{body}</Loaded>
      </PageBody>
    </>
  );
}

type FilterProps = { filter: LedgerFilter; tools: string[]; onChange: (keys: Partial<LedgerFilter>) => void };

const Filters = ({ filter, tools, onChange }: FilterProps) => (
  <search className="ledger-filters">
    <SelectField
      label="Tool"
      value={filter.tool ?? ""}
      onChange={(event) => onChange({ tool: event.target.value || null })}
    >
      <option value="">All tools</option>
      {tools.map((tool) => (
        <option key={tool}>{tool}</option>
      ))}
    </SelectField>
    <SelectField
      label="Signed by"
      value={filter.only_unseen ? "unseen" : ""}
      onChange={(event) => onChange({ only_unseen: event.target.value !== "" })}
    >
      <option value="">Anyone</option>
      <option value="unseen">A rule or an allowance</option>
    </SelectField>
    <DayField label="From" day={filter.from} onChange={(from) => onChange({ from })} />
    <DayField label="To" day={filter.to} onChange={(to) => onChange({ to })} />
    <Button look="quiet" disabled={!Object.values(filter).some(Boolean)} onClick={() => onChange(EVERYTHING)}>
      Clear
    </Button>
  </search>
);

function Pager({ ledger, offset, onMove }: { ledger: Ledger; offset: number; onMove: (offset: number) => void }) {
  const { items, next } = ledger.rows;
  const isPaged = offset > 0 || next !== null;
  return (
    <div className="ledger-pager row">
      <h2>Actions</h2>
      {isPaged && (
        <>
          <span className="muted push" role="status">
            {`${count(offset + 1)} to ${count(offset + items.length)} of ${count(ledger.count)}`}
          </span>
          <Button disabled={offset === 0} onClick={() => onMove(Math.max(offset - PAGE, 0))}>
            Newer
          </Button>
          <Button disabled={next === null} onClick={() => onMove(next ?? offset)}>
            Older
          </Button>
        </>
      )}
    </div>
  );
}

const NothingYet = () => (
  <Placeholder icon={BookText} title="No action has been taken yet">
    <p>Each gated call that runs gets a row here, which stays when its chat is deleted.</p>
  </Placeholder>
);

const NoMatch = ({ onClear }: { onClear: () => void }) => (
  <Placeholder icon={SearchX} title="No action matches">
    <Button onClick={onClear}>Clear the filters</Button>
  </Placeholder>
);
