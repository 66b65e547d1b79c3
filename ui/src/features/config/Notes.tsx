import { Callout } from "../../kit/Callout";
import { Fold } from "../../kit/Fold";
import { count } from "../../kit/text/format";
import { Revealed } from "../../kit/text/Revealed";

const SHOWN = 5;

const lines = (notes: string[]) => <Revealed text={notes.join("\n")} allowed={"\n"} />;

/** Lists what an import left out, changed or guessed. */
export function Notes({ notes }: { notes: string[] }) {
  if (notes.length === 0) return null;
  return (
    <Callout title="Worth a look">
      {lines(notes.slice(0, SHOWN))}
      {notes.length > SHOWN && <Fold summary={`${count(notes.length - SHOWN)} more`}>{lines(notes.slice(SHOWN))}</Fold>}
    </Callout>
  );
}
