import { toJsxRuntime } from "hast-util-to-jsx-runtime";
import { common, createLowlight } from "lowlight";
import { memo, type ReactNode } from "react";
import { Fragment, jsx, jsxs } from "react/jsx-runtime";
import { codePieces } from "./pieces";
import "./highlight.css";

const lowlight = createLowlight(common);

type Props = { source: string; language: string };

const Piece = memo(
  ({ source, language }: Props): ReactNode =>
    toJsxRuntime(lowlight.highlight(language, source), { Fragment, jsx, jsxs }),
);

export default function Highlighted({ source, language }: Props): ReactNode {
  if (!lowlight.registered(language)) return source;
  return codePieces(source).map(({ at, text }) => (
    <div key={at}>
      <Piece source={text} language={language} />
    </div>
  ));
}
