import { Circle, CircleCheck, CircleDot } from "lucide-react";
import type { Plan } from "../../backend/types";
import { Revealed } from "../../kit/text/Revealed";
import "./plan.css";

const STATUSES = {
  pending: { word: "To do", icon: Circle },
  in_progress: { word: "In progress", icon: CircleDot },
  done: { word: "Done", icon: CircleCheck },
};

export const Checklist = ({ plan, label }: { plan: Plan; label: string }) => (
  <ol className="checklist plain-list" aria-label={label}>
    {plan.steps.map(({ text, status }, position) => {
      const { word, icon: Icon } = STATUSES[status];
      return (
        // biome-ignore lint/suspicious/noArrayIndexKey: steps have no id, and two may read the same
        <li key={position} data-progress={status}>
          <Icon role="img" aria-label={word} />
          <Revealed text={text} allowed={"\n"} />
        </li>
      );
    })}
  </ol>
);
