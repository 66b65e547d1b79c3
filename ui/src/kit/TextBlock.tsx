import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import { IconButton } from "./Button";
import { CopyButton } from "./CopyButton";
import { count } from "./text/format";
import { Revealed } from "./text/Revealed";
import "./text-block.css";

const PART_LENGTH = 20_000;

/** Shows exact text of any size, one part at a time, since laying out megabytes would freeze the page. */
export function TextBlock({ title, text }: { title: string; text: string }) {
  const [wanted, setWanted] = useState(0);
  const parts = Math.max(1, Math.ceil(text.length / PART_LENGTH));
  const part = Math.min(wanted, parts - 1);
  const shown = text.slice(boundary(text, part), boundary(text, part + 1));

  return (
    <figure className="text-block">
      <figcaption>
        <span className="truncate">{title}</span>
        {parts > 1 && (
          <>
            <IconButton
              label="Previous part"
              icon={ChevronLeft}
              disabled={part === 0}
              onClick={() => setWanted(part - 1)}
            />
            <span>{`${count(part + 1)} of ${count(parts)}`}</span>
            <IconButton
              label="Next part"
              icon={ChevronRight}
              disabled={part === parts - 1}
              onClick={() => setWanted(part + 1)}
            />
          </>
        )}
        <CopyButton text={text} label={`Copy: ${title}`} />
      </figcaption>
      <pre>{text ? <Revealed text={shown} allowed={"\n\r\t"} /> : <span className="muted">Empty</span>}</pre>
    </figure>
  );
}

/** Returns the index at which a part starts, which is never inside a surrogate pair. */
function boundary(text: string, part: number) {
  const at = part * PART_LENGTH;
  return (text.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at;
}
