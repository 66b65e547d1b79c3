import { ImageOff, Square, SquareCheck } from "lucide-react";
import { memo } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { Address } from "./Address";
import { CodeBlock } from "./CodeBlock";

const PLUGINS = [remarkGfm];

// Raw HTML is shown as text. That leaves `a` and `img` as the only elements that could load an address.
const COMPONENTS: Components = {
  a: ({ href = "", children }) => (href.startsWith("#") ? children : <Address address={href}>{children}</Address>),
  img: ({ src = "", alt }) => (
    <Address address={src}>
      <ImageOff /> Image not loaded{alt && `: ${alt}`}
    </Address>
  ),
  input: ({ checked }) =>
    checked ? <SquareCheck role="img" aria-label="Done" /> : <Square role="img" aria-label="To do" />,
  pre({ node }) {
    const code = node?.children[0];
    if (code?.type !== "element") return null;
    const source = code.children.map((child) => (child.type === "text" ? child.value : "")).join("");
    const language = /language-(\S+)/.exec(String(code.properties.className))?.[1];
    return <CodeBlock source={source.replace(/\n$/, "")} language={language} />;
  },
};

const FIRST_ROWS: Components = { ...COMPONENTS, table: ({ children }) => children };

/** The pieces of a long table share one `table` element and one header. */
const TABLE_PARTS = { firstRows: FIRST_ROWS, moreRows: { ...FIRST_ROWS, thead: () => null } };

/** No address is ever followed, so each can be shown as it was written. */
const asWritten = (address: string) => address;

export const Rendered = memo(function Rendered({ text, part }: { text: string; part?: keyof typeof TABLE_PARTS }) {
  return (
    <ReactMarkdown remarkPlugins={PLUGINS} components={part ? TABLE_PARTS[part] : COMPONENTS} urlTransform={asWritten}>
      {text}
    </ReactMarkdown>
  );
});
