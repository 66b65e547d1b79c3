import { CircleX } from "lucide-react";
import { useState } from "react";
import { CheckList } from "../../calls/CheckList";
import { NOT_CHECKED } from "../../calls/flags";
import type { Unchecked } from "./unchecked";
import { Why } from "./Why";

/** Shows the checks and limits that could not be evaluated as one warning, which unfolds to list them. */
export function UncheckedFinding({ checks, counted, causes }: Unchecked) {
  const [isOpen, setOpen] = useState(false);
  return (
    <div className="finding" data-level="warning" role="alert">
      <CircleX />
      <div>
        <p>
          <strong>{`${NOT_CHECKED}: ${counted}.`}</strong> <Why text={causes.join(" ")} />
          {" · "}
          <button type="button" className="text-link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? "Hide them" : "List them"}
          </button>
        </p>
        {isOpen && <CheckList checks={checks} />}
      </div>
    </div>
  );
}
