import { memo } from "react";
import { hasDefinition } from "./blocks";
import { CodeBlock } from "./CodeBlock";
import { fencedCode, listPieces, tablePieces } from "./pieces";
import { Rendered } from "./Rendered";

/** A block is drawn in pieces, so that the cost of a frame does not grow with the block. */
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
