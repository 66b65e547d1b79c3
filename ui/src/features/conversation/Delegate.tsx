import { ChevronRight } from "lucide-react";
import { type ReactNode, use, useCallback, useRef, useState } from "react";
import type { CallView, RunView } from "../../backend/types";
import { effortOf } from "../../calls/effort";
import { OutcomeBadge } from "../../calls/OutcomeBadge";
import { allCalls, allSteps } from "../../calls/walk";
import { readableName } from "../../kit/text/format";
import { Revealed } from "../../kit/text/Revealed";
import { useNavigation } from "../navigation/navigation";
import { Checklist } from "../plan/Checklist";
import { LinkedStep } from "./turnContexts";
import "./team.css";

/**
 * A delegate is unfolded while it works, waits for a person or holds a link's target. The reader's own choice wins
 * until there is a new question or link.
 */
function useUnfolding(call: CallView, run: RunView) {
  const calls = allCalls(run);
  const step = use(LinkedStep);
  const holdsStep = !!step && allSteps(run).includes(step);
  const linkTarget = useNavigation(({ linkTarget }) =>
    holdsStep || calls.some((it) => it.id === linkTarget?.call) ? linkTarget : null,
  );
  const asked = Math.max(0, ...calls.map((it) => it.question?.asked ?? 0));
  const [choice, setChoice] = useState<{ open: boolean; asked: number; linkTarget: unknown } | null>(null);

  const hasNews = !!choice && (asked > choice.asked || (!!linkTarget && linkTarget !== choice.linkTarget));
  // Stop cancels the task at once, but a call that has started keeps running.
  const works = [call, ...calls].some((it) => it.outcome === "running");
  const open = choice && !hasNews ? choice.open : works || asked > 0 || !!linkTarget;
  return { open, waits: calls.find((it) => it.question), toggle: () => setChoice({ open: !open, asked, linkTarget }) };
}

/** Shows a delegate's work below the call that gave it its task. `children` are its replies. */
export function Delegate({ call, run, children }: { call: CallView; run: RunView; children: ReactNode }) {
  const { open, waits, toggle } = useUnfolding(call, run);
  const head = useRef<HTMLButtonElement>(null);
  // The delegate folds when it is done, so the focus moves to its header first.
  const keepFocus = useCallback(
    (body: HTMLDivElement) => () => {
      if (body.contains(document.activeElement)) head.current?.focus({ preventScroll: true });
    },
    [],
  );

  return (
    <div className="delegate">
      <button ref={head} type="button" className="delegate-head row" aria-expanded={open} onClick={toggle}>
        <ChevronRight />
        <span className="truncate">{`${readableName(run.agent)}'s work`}</span>
        {waits && !open && <OutcomeBadge outcome={waits.outcome} />}
        <small className="push" title="With its own delegates, and without waits">
          {effortOf(run)}
        </small>
      </button>
      {open && (
        <div ref={keepFocus} className="delegate-body">
          <p className="delegate-task">
            <span className="eyebrow">Task</span>
            <Revealed text={run.message} allowed={"\n\r\t"} />
          </p>
          {!!run.plan?.steps.length && <Checklist plan={run.plan} label={`Plan of ${readableName(run.agent)}`} />}
          {children}
        </div>
      )}
    </div>
  );
}
