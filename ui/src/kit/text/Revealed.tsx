import { reveal } from "./reveal";
import "./revealed.css";

/** Shows text from a model or a tool, with the code point of each invisible character. */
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
