import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { ScrollText, SearchX } from "lucide-react";
import { useState } from "react";
import { backend } from "../../backend/methods";
import { Button } from "../../kit/Button";
import { PageBody, TitleBar } from "../../kit/Page";
import { Loaded, Placeholder } from "../../kit/Placeholder";
import { useNavigation } from "../navigation/navigation";
import { AuditLine } from "./AuditLine";
import { Chain } from "./Chain";
import { Export } from "./Export";
import { Filters } from "./Filters";
import { EVERYTHING, filterOf, isFiltered } from "./search";
import "./audit-page.css";

export default function AuditPage() {
  const sought = useNavigation((it) => it.auditText);
  const [search, setSearch] = useState({ ...EVERYTHING, text: sought });
  const filter = filterOf(search);
  const query = useInfiniteQuery({
    queryKey: ["log", "audit", filter],
    queryFn: ({ pageParam }) => backend.audit(filter, pageParam),
    initialPageParam: null as number | null,
    getNextPageParam: ({ has_more, rows }) => (has_more ? rows.at(-1)?.number : null),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const newest = query.data?.pages[0];
  const rows = query.data?.pages.flatMap((page) => page.rows) ?? [];

  return (
    <>
      <TitleBar title="Audit log">
        <span className="muted truncate">Each decision, gated run and change to a gate, newest first</span>
      </TitleBar>
      <PageBody wide>
        <Loaded query={query}>
          {() => (
            <>
              <Chain newestHash={newest?.newest_hash ?? null} />
              {(newest?.newest_hash || isFiltered(filter)) && (
                <Filters search={search} tools={newest?.tools ?? []} onChange={setSearch} />
              )}
              {rows.length === 0 ? (
                <Nothing narrowed={isFiltered(filter)} onClear={() => setSearch(EVERYTHING)} />
              ) : (
                <>
                  <Export key={JSON.stringify(filter)} filter={filter} shown={rows.length} more={query.hasNextPage} />
                  <ol className="audit-lines plain-list card" aria-label="Entries">
                    {rows.map((row) => (
                      <AuditLine key={row.number} row={row} />
                    ))}
                  </ol>
                </>
              )}
              {query.hasNextPage && (
                <Button look="quiet" busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
                  Show older entries
                </Button>
              )}
            </>
          )}
        </Loaded>
      </PageBody>
    </>
  );
}

function Nothing({ narrowed, onClear }: { narrowed: boolean; onClear: () => void }) {
  return narrowed ? (
    <Placeholder icon={SearchX} title="No entry matches">
      <Button onClick={onClear}>Clear the filters</Button>
    </Placeholder>
  ) : (
    <Placeholder icon={ScrollText} title="Nothing has been decided yet">
      <p>Who decided what, and what then ran, is kept here, also after its chat is deleted.</p>
    </Placeholder>
  );
}
