import { Revealed } from "../../kit/text/Revealed";

/**
 * Names the untrusted sources that a chat had read before a memory was saved, since the memory may repeat their claims.
 */
export function Untrusted({ sources }: { sources?: string[] | null }) {
  if (!sources?.length) return null;
  return (
    <p className="entry-untrusted">
      After reading untrusted sources: <Revealed text={sources.join("; ")} />
    </p>
  );
}
