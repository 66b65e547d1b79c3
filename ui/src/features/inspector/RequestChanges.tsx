import { useQuery } from "@tanstack/react-query";
import { backend } from "../../backend/methods";
import type { SessionId } from "../../backend/types";
import { Diff } from "../../kit/Diff";
import { Loaded } from "../../kit/Placeholder";

export function RequestChanges({ session, request }: { session: SessionId; request: number }) {
  const query = useQuery({
    queryKey: ["request diff", session, request],
    queryFn: () => backend.requestDiff(session, request),
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {(changes) =>
        changes?.diff ? (
          <>
            <p className="muted">Compared with the request before it.</p>
            <Diff diff={changes.diff} />
          </>
        ) : (
          <p className="muted">
            {changes ? "It is the same as the request before it." : "There is no earlier request to compare it with."}
          </p>
        )
      }
    </Loaded>
  );
}
