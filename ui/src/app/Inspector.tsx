import { useEffect, useRef } from "react";
import { ContextInspector } from "../features/context/ContextInspector";
import { FigureInspector } from "../features/insights/FigureInspector";
import { CallInspector } from "../features/inspector/CallInspector";
import { ReplyInspector } from "../features/inspector/ReplyInspector";
import type { Subject } from "../features/navigation/navigation";
import "../features/inspector/inspector.css";

/** The inspector takes the focus when it opens, and gives it back when it closes. */
export default function Inspector({ subject }: { subject: Subject }) {
  const panel = useRef<HTMLElement>(null);

  useEffect(() => {
    const opener = document.activeElement;
    panel.current?.focus();
    return () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  }, []);

  return (
    <aside ref={panel} className="inspector" aria-label="Inspector" tabIndex={-1}>
      {subject.type === "call" && <CallInspector id={subject.call} firstTab={subject.tab} />}
      {subject.type === "reply" && <ReplyInspector {...subject} />}
      {subject.type === "figure" && <FigureInspector {...subject} />}
      {subject.type === "context" && <ContextInspector session={subject.session} />}
    </aside>
  );
}
