import { onDemand } from "../onDemand";
import { revealInline } from "../text/reveal";
import { blocks } from "./blocks";
import { preloadHighlighter } from "./CodeBlock";
import { KeepSelection } from "./KeepSelection";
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

const CHANGES_DIRECTION = /[\u202A-\u202E\u2066-\u2069]/g;
const DEEP_NESTING = /^(?: *(?:>|[-*+] |\d+[.)] )){24}/m;

/**
 * Replaces the characters that could make "gnp.exe" read as "exe.png" with their code points. Joiners stay, since emoji
 * and some scripts need them.
 */
export const withDirectionsNamed = (text: string) => text.replace(CHANGES_DIRECTION, revealInline);

/** A block that is nested this deeply would be squeezed out of sight, so it is shown as source. */
export const isTooDeep = (block: string) => DEEP_NESTING.test(block);
