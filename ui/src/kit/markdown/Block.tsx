import { memo } from "react";
import { hasDefinition } from "./blocks";
import { CodeBlock } from "./CodeBlock";
import { fencedCode, listPieces, tablePieces } from "./pieces";
import { Rendered } from "./Rendered";

/** Drawn in pieces, so that a frame costs no more as a block grows long. */
export default memo(function Block({ text }: { text: string }) {
  if (hasDefinition(text)) return <Rendered text={text} />;

  const code = fencedCode(text);
  if (code) return <CodeBlock {...code} />;

  const rows = tablePieces(text);
  if (!rows) return listPieces(text).map((piece) => <Rendered key={piece.at} text={piece.text} />);
  return (
    <table>
      {rows.map((piece) => (
        <Rendered key={piece.at} text={piece.text} part={piece.at === 0 ? "firstRows" : "moreRows"} />
      ))}
    </table>
  );
});
