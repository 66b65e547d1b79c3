import { ChevronRight } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { Plan, SessionId, TurnView } from "../../backend/types";
import { revealInline } from "../../kit/text/reveal";
import { useContextGauge } from "../context/useModelContext";
import { Checklist } from "./Checklist";
import "./plan.css";

/** Keeps the conversation's newest plan in view above the composer. */
export function PlanPanel({ session, turns }: { session: SessionId; turns: TurnView[] }) {
  const ofEarlierTurn = useContextGauge(session).data?.plan;
  const plan = turns.findLast((turn) => turn.plan)?.plan ?? ofEarlierTurn;
  return plan?.steps.length ? <Panel plan={plan} waits={turns.at(-1)?.status === "waiting"} /> : null;
}

function Panel({ plan, waits }: { plan: Plan; waits: boolean }) {
  const [choice, setChoice] = useState<boolean | null>(null);
  const list = useRef<HTMLElement>(null);
  const { steps } = plan;
  const done = steps.filter((it) => it.status === "done").length;
  const current = steps.find((it) => it.status === "in_progress") ?? steps.find((it) => it.status === "pending");
  const position = current ? steps.indexOf(current) : -1;
  // The plan folds while a call waits, because the card needs the room.
  const open = choice ?? (!!current && !waits);

  useEffect(() => {
    const line = open && list.current?.querySelectorAll("li")[position];
    if (line) list.current?.scrollTo({ top: line.offsetTop - 2 * line.offsetHeight });
  }, [open, position]);

  return (
    <div className="plan-area">
      <div className="plan column">
        <button type="button" className="plan-head row" aria-expanded={open} onClick={() => setChoice(!open)}>
          <ChevronRight />
          <strong>Plan</strong>
          {current && !open && <span className="truncate">{revealInline(current.text)}</span>}
          <small className="push">{`${done} of ${steps.length} done`}</small>
          <progress aria-hidden value={done} max={steps.length} />
        </button>
        {open && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a long plan scrolls, also by keyboard
          <section ref={list} className="plan-steps" aria-label="Plan" tabIndex={0}>
            <Checklist plan={plan} label="Steps" />
          </section>
        )}
      </div>
    </div>
  );
}
