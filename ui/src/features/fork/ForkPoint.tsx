import { GitFork } from "lucide-react";
import type { SessionId } from "../../backend/types";
import { openSession } from "../navigation/navigation";
import "./fork.css";

/** This note is shown before a fork's first own turn. `original` is null if the original chat has been deleted. */
export function ForkPoint({ original, turn }: { original: SessionId | null; turn: number }) {
  return (
    <p className="fork-point row muted">
      <GitFork />
      <span>
        Forked from {original ? "another" : "a deleted"} chat.
        {turn > 1 && " What is above is a copy, and did not run again."}
      </span>
      {original && (
        <button type="button" className="text-link" onClick={() => openSession(original)}>
          Open the original
        </button>
      )}
    </p>
  );
}
