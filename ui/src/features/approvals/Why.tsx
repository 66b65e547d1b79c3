import { useState } from "react";
import { shortened } from "../../kit/text/format";
import { Revealed } from "../../kit/text/Revealed";

/** This is about a line and a half. A server's error page can fill the card. */
const SHOWN_LENGTH = 120;

/** Shows the detail of a flag. If it is long, only its start is shown until a person asks for the rest. */
export function Why({ text, isCut = true }: { text: string; isCut?: boolean }) {
  const [isWhole, setWhole] = useState(false);
  const isLong = isCut && text.length > SHOWN_LENGTH;
  return (
    <span className="muted">
      <Revealed text={isLong && !isWhole ? shortened(text, SHOWN_LENGTH) : text} />{" "}
      {isLong && (
        <button type="button" className="text-link" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? "Show less" : "Read all"}
        </button>
      )}
    </span>
  );
}
