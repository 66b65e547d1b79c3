import { Revealed } from "../kit/text/Revealed";
import type { Quote } from "./locate";
import "./quoted.css";

const LAYOUT = "\n\r\t";

/** Highlights a value among the words around it. */
export function Quoted({ before, matched, after }: Quote) {
  return (
    <>
      <Revealed text={before} allowed={LAYOUT} />
      <mark className="matched">
        <Revealed text={matched} allowed={LAYOUT} />
      </mark>
      <Revealed text={after} allowed={LAYOUT} />
    </>
  );
}
