import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { backend } from "../../backend/methods";
import type { MemoryOverview } from "../../backend/types";
import { Loaded, Placeholder } from "../../kit/Placeholder";
import { useDebounced } from "../../kit/useDebounced";
import { MemoryRow } from "./MemoryRow";

type Props = { agent: string; typed: string; overview: MemoryOverview };

/** Shows what the agent's `recall` tool would return. */
export function RecallPreview({ agent, typed, overview }: Props) {
  const words = useDebounced(typed);
  const query = useQuery({
    // The results change when the embedding model is added or removed, and when indexing ends.
    queryKey: ["log", "recall", agent, words, overview.model.state.type, overview.unindexed === 0],
    queryFn: () => backend.recall(agent, words),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

  return (
    <Loaded query={query}>
      {({ entries, note }) => (
        <>
          <p className="muted" role="status">
            What <code>recall</code> would return, best first. {note}
          </p>
          {entries.length === 0 ? (
            <Placeholder icon={SearchX} title="Nothing was found">
              <p>No memory or passage matches.</p>
            </Placeholder>
          ) : (
            <div className="card">
              <ul className="long-list plain-list" aria-label="Found">
                {entries.map((entry) => (
                  <MemoryRow key={entry.id} {...entry} />
                ))}
              </ul>
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}
