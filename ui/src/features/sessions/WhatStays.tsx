import { useQuery } from "@tanstack/react-query";
import { toApiError } from "../../backend/apiError";
import { backend } from "../../backend/methods";
import type { SessionId } from "../../backend/types";
import { Callout, ErrorCallout } from "../../kit/Callout";
import { keptInWords } from "./keptInWords";

export function WhatStays({ session }: { session: SessionId }) {
  // The key does not start with "log", because reading it again would fail as soon as the chat is deleted.
  const { data, error } = useQuery({
    queryKey: ["kept after delete", session],
    queryFn: () => backend.keptAfterDelete(session),
    gcTime: 0,
  });
  if (error) return <ErrorCallout error={toApiError(error)} title="What would stay could not be read" />;
  if (!data) return <Callout>Looking for what would stay.</Callout>;
  const lines = keptInWords(data);
  if (lines.length === 0) return <Callout>It has left no audit entries, memories or forks.</Callout>;
  return (
    <Callout title="What stays">
      <ul className="what-stays">
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </Callout>
  );
}
