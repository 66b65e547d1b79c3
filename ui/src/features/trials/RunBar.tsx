import { Play, Square } from "lucide-react";
import type { ReactNode } from "react";
import { useEffect, useRef } from "react";
import { backend } from "../../backend/methods";
import { Button } from "../../kit/Button";
import { Select } from "../../kit/Field";
import { count, plural } from "../../kit/text/format";
import { useJobProgress } from "./jobs";
import "./run-bar.css";

type Props = {
  /** `start` and `stop` are the button's words before and during the work. */
  start: string;
  stop: string;
  /** The note says what the work will cost. */
  note: string;
  unit: string;
  /** Progress is set while the work runs. A total of 0 means that the total is not known yet. */
  progress: { done: number; total: number } | null;
  disabled?: boolean;
  onStart: () => void;
  onStop: () => void;
  children?: ReactNode;
};

/** One button starts and stops, so that it keeps the focus. */
export const RunBar = ({ start, stop, note, unit, progress, disabled, onStart, onStop, children }: Props) => (
  <div className="run-bar row">
    <span className="run-state row muted" role="status">
      {progress ? (
        <>
          <progress aria-label="Progress" value={progress.done} max={progress.total || 1} />
          {progress.total > 0 ? `${count(progress.done)} of ${plural(progress.total, unit)}` : "Starting"}
        </>
      ) : (
        note
      )}
    </span>
    {children}
    <Button
      look={progress ? "plain" : "primary"}
      icon={progress ? Square : Play}
      disabled={disabled && !progress}
      // The second half of a double click would stop what the first began.
      onClick={(event) => event.detail < 2 && (progress ? onStop() : onStart())}
    >
      {progress ? stop : start}
    </Button>
  </div>
);

type JobProps = Omit<Props, "progress" | "stop" | "onStop"> & { job: string; running: boolean };

export function JobBar({ job, running, ...rest }: JobProps) {
  const progress = useJobProgress((it) => it[job]) ?? { done: 0, total: 0 };
  return <RunBar {...rest} stop="Cancel" progress={running ? progress : null} onStop={() => backend.cancelJob(job)} />;
}

type TimesProps = {
  label: string;
  choices: number[];
  value: number;
  disabled: boolean;
  onChange: (value: number) => void;
};

export const TimesChoice = ({ label, choices, value, disabled, onChange }: TimesProps) => (
  <span className="run-times row">
    <span aria-hidden>{label}</span>
    <Select
      aria-label={label}
      value={value}
      disabled={disabled}
      onChange={(event) => onChange(Number(event.target.value))}
    >
      {choices.map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </Select>
  </span>
);

/** Scrolls results into view once they are ready, since they come below the form that asked for them. */
export function useScrollToResults(isReady: boolean) {
  const results = useRef<HTMLDivElement>(null);
  const wasReady = useRef(isReady);
  useEffect(() => {
    if (isReady && !wasReady.current) results.current?.scrollIntoView({ block: "nearest" });
    wasReady.current = isReady;
  }, [isReady]);
  return results;
}
