import { reveal } from "./reveal";
import "./revealed.css";

/** Text from a model, with every invisible character named. */
export function Revealed({ text, allowed }: { text: string; allowed?: string }) {
  return (
    <bdi dir="ltr">
      {reveal(text, allowed).map((piece) =>
        piece.hidden ? (
          <mark key={piece.at} className="hidden-character" title="Invisible or direction-changing">
            {piece.text}
          </mark>
        ) : (
          piece.text
        ),
      )}
    </bdi>
  );
}
