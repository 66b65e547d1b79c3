import { lazy, Suspense } from "react";
import { blocks } from "./blocks";
import { KeepSelection } from "./KeepSelection";
import { isTooDeep, withDirectionsNamed } from "./tame";
import "./markdown.css";

const Rendered = lazy(() => import("./Rendered"));

const Source = ({ text }: { text: string }) => <p className="markdown-source">{text}</p>;

/** The parser loads on first use. Until then the source is shown. */
export function Markdown({ text }: { text: string }) {
  const shown = withDirectionsNamed(text);
  return (
    <div className="markdown">
      <KeepSelection>
        <Suspense fallback={<Source text={shown} />}>
          {blocks(shown).map((block) =>
            isTooDeep(block.text) ? (
              <Source key={block.at} text={block.text} />
            ) : (
              <Rendered key={block.at} text={block.text} />
            ),
          )}
        </Suspense>
      </KeepSelection>
    </div>
  );
}
