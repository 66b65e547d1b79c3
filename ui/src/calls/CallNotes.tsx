import type { Note } from "../backend/types";
import { moment } from "../kit/text/format";
import { Revealed } from "../kit/text/Revealed";
import "./call-notes.css";

/** Lists what people have written down about an unknown outcome. */
export function CallNotes({ notes }: { notes: Note[] }) {
  if (notes.length === 0) return null;
  return (
    <ul className="call-notes plain-list" aria-label="Notes">
      {notes.map(({ text, by, at }) => (
        <li key={`${at} ${text}`}>
          <Revealed text={text} allowed={"\n"} /> <small className="muted">{`${by.user}, ${moment(at)}`}</small>
        </li>
      ))}
    </ul>
  );
}
