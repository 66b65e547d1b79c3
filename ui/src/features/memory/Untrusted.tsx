import { Revealed } from "../../kit/text/Revealed";

/** What a chat had read before its model remembered something, which may therefore be that source's claim. */
export function Untrusted({ sources }: { sources?: string[] | null }) {
  if (!sources?.length) return null;
  return (
    <p className="entry-untrusted">
      After reading untrusted sources: <Revealed text={sources.join("; ")} />
    </p>
  );
}
