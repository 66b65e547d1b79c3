import { onDemand } from "../kit/onDemand";
import { blocks } from "./blocks";
import { preloadHighlighter } from "./CodeBlock";
import { KeepSelection } from "./KeepSelection";
import { isTooDeep, withDirectionsNamed } from "./tame";
import "./markdown.css";

const Source = ({ text }: { text: string }) => <p className="markdown-source">{text}</p>;

/** The parser loads on first use. Until then the source is shown. */
const Block = onDemand(() => import("./Block"), Source);

export const preloadMarkdown = () => Promise.all([Block.preload(), preloadHighlighter()]);

export function Markdown({ text }: { text: string }) {
  const shown = withDirectionsNamed(text);
  return (
    <div className="markdown">
      <KeepSelection>
        {blocks(shown).map((block) =>
          isTooDeep(block.text) ? (
            <Source key={block.at} text={block.text} />
          ) : (
            <Block key={block.at} text={block.text} />
          ),
        )}
      </KeepSelection>
    </div>
  );
}
