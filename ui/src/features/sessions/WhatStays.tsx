import { useQuery } from "@tanstack/react-query";
import { backend } from "../../backend/commands";
import { toProblem } from "../../backend/problem";
import type { SessionId } from "../../backend/types";
import { Callout, ErrorCallout } from "../../kit/Callout";
import { remainsInWords } from "./remains";

export function WhatStays({ session }: { session: SessionId }) {
  // The key does not start with "log", because reading it again would fail as soon as the chat is deleted.
  const { data, error } = useQuery({
    queryKey: ["remains", session],
    queryFn: () => backend.whatStays(session),
    gcTime: 0,
  });
  if (error) return <ErrorCallout error={toProblem(error)} title="What would stay could not be read" />;
  if (!data) return <Callout>Looking for what would stay.</Callout>;
  const lines = remainsInWords(data);
  if (lines.length === 0) return <Callout>It has left no audit entries, memories or forks.</Callout>;
  return (
    <Callout title="What stays">
      <ul className="remains">
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </Callout>
  );
}
