import { CircleX, Plus, X } from "lucide-react";
import { useId, useRef } from "react";
import { flushSync } from "react-dom";
import type { Fault } from "../backend/types";
import { pointerKeys } from "../calls/argumentRows";
import { Button, IconButton } from "../kit/Button";
import { Revealed } from "../text/Revealed";
import { blankEntry, type Entry } from "./entry";
import { Items } from "./Items";
import { Members } from "./Members";
import type { Shape } from "./shape";
import { ValueControl } from "./ValueControl";

export type Place = { shape: Shape; pointer: string; faults: Fault[]; onChange: (entry: Entry) => void };

type Props = Place & {
  name: string;
  /** The path of the list or group that it is in. */
  within?: string;
  /** Unset while the value is left out. */
  entry?: Entry;
  /** Unset if it is required. */
  onRemove?: () => void;
};

/** One named value, with its control, its description and its faults. */
export function FormField({ name, within, entry, onRemove, ...place }: Props) {
  const { shape, pointer, faults, onChange } = place;
  const notesId = useId();
  const row = useRef<HTMLDivElement>(null);
  const path = within ? `${within}.${name}` : name;
  const isNested = entry?.kind === "group" || entry?.kind === "list";
  const own = faults.filter((it) => it.pointer === pointer || (!isNested && it.pointer.startsWith(`${pointer}/`)));

  // The pressed button goes away, and the focus must not go with it.
  const keepingFocus = (change: () => void) => () => {
    const parent = row.current?.parentElement;
    flushSync(change);
    (row.current ?? parent)?.querySelector<HTMLElement>("input, select, textarea, button")?.focus();
  };

  return (
    <div ref={row} className="form-field" data-nested={isNested}>
      <code className="form-name">
        <Revealed text={name} />
      </code>
      <div className="form-control">
        {!entry && (
          <Button icon={Plus} aria-label={`Add ${path}`} onClick={keepingFocus(() => onChange(blankEntry(shape)))}>
            Add
          </Button>
        )}
        {entry && "text" in entry && (
          <ValueControl
            shape={shape}
            entry={entry}
            onChange={onChange}
            aria-label={path}
            aria-describedby={notesId}
            aria-invalid={own.length > 0}
          />
        )}
        {entry && shape.nullable && (
          <label className="form-null row muted">
            <input
              type="checkbox"
              aria-label={`No value for ${path}`}
              checked={entry.kind === "null"}
              onChange={({ target }) => onChange(target.checked ? { kind: "null" } : blankEntry(shape))}
            />
            No value
          </label>
        )}
        {entry && onRemove && (
          <IconButton className="push" label={`Remove ${path}`} icon={X} onClick={keepingFocus(onRemove)} />
        )}
      </div>
      <div id={notesId} className="form-notes">
        {shape.description && <Revealed text={shape.description} allowed={"\n"} />}
        <FaultList faults={own} pointer={pointer} />
      </div>
      {entry?.kind === "group" && <Members {...place} path={path} entry={entry} />}
      {entry?.kind === "list" && <Items {...place} path={path} items={entry.items} />}
    </div>
  );
}

/** The engine's faults continue a sentence that begins with the value's name. */
const sentence = ({ pointer, message }: Fault, at: string) =>
  /^[a-z]/.test(message) ? `${pointerKeys(pointer.slice(at.length)).join(".") || "It"} ${message}.` : message;

export function FaultList({ faults, pointer }: { faults: Fault[]; pointer: string }) {
  return [...new Set(faults.map((fault) => sentence(fault, pointer)))].map((text) => (
    <span key={text} className="argument-fault" role="alert">
      <CircleX />
      <Revealed text={text} />
    </span>
  ));
}
