import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import Markdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { expect } from "vitest";
import { propertyTest } from "../../testing/properties";
import { blocks } from "./blocks";

const LINES = [
  "a",
  "# a",
  "- a",
  "1. a",
  "> a",
  "    a",
  "  a",
  "```",
  "````",
  "  ```",
  "~~~",
  "```a`",
  "|a|\n|-|",
  "[a]",
  "[a]: /b",
];
const text = fc
  .array(fc.tuple(fc.constantFrom(...LINES), fc.constantFrom("\n", "\n\n", "\r\n\r\n")), { maxLength: 7 })
  .map((lines) => lines.flat().join(""));

const drawn = (markdown: string) =>
  renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [remarkGfm] }, markdown)).replace(/\s+/g, "");

propertyTest(
  "the blocks make up the text, and are drawn one by one as the whole is",
  fc.property(text, (whole) => {
    const parts = blocks(whole).map((it) => it.text);
    expect(parts.join("")).toBe(whole);
    expect(parts.map(drawn).join("")).toBe(drawn(whole));
  }),
);
