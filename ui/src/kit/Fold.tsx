import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import "./fold.css";

/** A fold does not render its content until it is opened. */
export function Fold({ summary, children }: { summary: ReactNode; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <details className="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight />
        {summary}
      </summary>
      {open && <div className="fold-content">{children}</div>}
    </details>
  );
}
