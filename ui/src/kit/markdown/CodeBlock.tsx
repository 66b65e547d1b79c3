import { memo } from "react";
import { CopyButton } from "../CopyButton";
import { onDemand } from "../onDemand";
import "../text-block.css";

const Highlighted = onDemand(
  () => import("./Highlighted"),
  ({ source }) => source,
);

export const preloadHighlighter = Highlighted.preload;

/** Highlighting longer code would freeze the window. */
const LONGEST_HIGHLIGHTED = 20_000;

export const CodeBlock = memo(function CodeBlock({ source, language }: { source: string; language?: string }) {
  return (
    <figure className="text-block">
      <figcaption>
        <span className="truncate">{language ?? "text"}</span>
        <CopyButton text={source} label="Copy code" />
      </figcaption>
      <pre>
        {language && source.length <= LONGEST_HIGHLIGHTED ? (
          <Highlighted source={source} language={language} />
        ) : (
          source
        )}
      </pre>
    </figure>
  );
});
