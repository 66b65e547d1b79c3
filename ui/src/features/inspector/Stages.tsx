import {
  Circle,
  CircleCheck,
  CircleDot,
  CircleMinus,
  CircleQuestionMark,
  CircleX,
  type LucideIcon,
} from "lucide-react";
import type { Stage, StageState } from "../../backend/types";
import { duration } from "../../kit/text/format";
import type { Tone } from "../../kit/tone";
import "./stages.css";

const STATES: Record<StageState, { icon: LucideIcon; tone: Tone; word: string }> = {
  passed: { icon: CircleCheck, tone: "good", word: "Passed" },
  failed: { icon: CircleX, tone: "bad", word: "Failed" },
  unknown: { icon: CircleQuestionMark, tone: "warn", word: "Unknown" },
  current: { icon: CircleDot, tone: "warn", word: "Now" },
  ahead: { icon: Circle, tone: "neutral", word: "Still ahead" },
  skipped: { icon: CircleMinus, tone: "neutral", word: "Skipped" },
};

export function Stages({ stages }: { stages: Stage[] }) {
  return (
    <ol className="stages plain-list" aria-label="Stages">
      {stages.map(({ label, state, note, duration_ms }, position) => {
        const { icon: Icon, tone, word } = STATES[state];
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: labels repeat when a call is sent again
          <li key={position} data-tone={tone} data-state={state}>
            <Icon role="img" aria-label={word} />
            <div>
              <span className="stage-label">{label}</span>
              {note && <small>{note}</small>}
            </div>
            {duration_ms !== null && <small>{duration(duration_ms)}</small>}
          </li>
        );
      })}
    </ol>
  );
}
