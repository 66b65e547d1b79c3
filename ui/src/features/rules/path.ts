// A path says where a value is in the call's arguments or in a fact. This module writes it as CEL, and reads it back.
import { parseExact } from "../../kit/json/exactJson";

/** This step stands for each item of a list. A path has at most one. */
export const EACH = { type: "each" } as const;

/** This step picks the item of a list whose field `key` has the value of the call's `argument`. */
type NamedItem = { type: "named"; key: string; argument: string };

export type Step = string | typeof EACH | NamedItem;

/** Under the root `facts`, the first step is the fact's name. */
export type Path = { root: "args" | "facts"; steps: Step[] };

const RESERVED = new Set(
  `as break const continue else false for function if import in let loop namespace null package return true var void
  while`.split(/\s+/),
);

export const isIdentifier = (name: string) => /^[A-Za-z_]\w*$/.test(name) && !RESERVED.has(name);

/** Writes a CEL string. Braces are escaped, because in a title they would end the expression. */
export const quote = (text: string) => JSON.stringify(text).replaceAll("{", "\\u007b").replaceAll("}", "\\u007d");

export const STRING = String.raw`"(?:\\.|[^"\\])*"`;

/** Returns null for a string with an escape that CEL has and JSON lacks. */
export function unquote(literal: string) {
  const value = parseExact(literal);
  return value?.type === "string" ? value.value : null;
}

export const argumentPath = (name: string): Path => ({ root: "args", steps: [name] });

/** Writes the test for whether a call has this argument. */
export const writePresence = (name: string) => (isIdentifier(name) ? `has(args.${name})` : `(${quote(name)} in args)`);

export const isEach = (step: Step) => typeof step !== "string" && step.type === "each";
export const hasEach = (path: Path) => path.steps.some(isEach);

function writeStep(step: Step): string {
  if (typeof step === "string") return isIdentifier(step) ? `.${step}` : `[${quote(step)}]`;
  if (step.type === "each") return "[*]";
  return `.filter(it, it${writeStep(step.key)} == args${writeStep(step.argument)})[0]`;
}

export const writeSteps = (steps: Step[]) => steps.map(writeStep).join("");

/** The text of a path with `EACH` is no CEL. It only tells that path from others, and a condition makes a loop of it. */
export const writePath = ({ root, steps }: Path) => root + writeSteps(steps);

/** A name that a bracket follows is a function's, and no key. */
const KEY = String.raw`\.[A-Za-z_]\w*(?![\w(])|\[${STRING}\]`;
const STEP = String.raw`(${KEY})|\.filter\(it, it(${KEY}) == args(${KEY})\)\[0\]`;

const readKey = (text: string) => (text.startsWith(".") ? text.slice(1) : (unquote(text.slice(1, -1)) ?? ""));

/** Reads as many steps as follow the position `from`, and says where they end. */
export function readSteps(cel: string, from: number) {
  const pattern = new RegExp(STEP, "y");
  pattern.lastIndex = from;
  const steps: Step[] = [];
  let end = from;
  for (let match = pattern.exec(cel); match; match = pattern.exec(cel)) {
    const [, plain, key = "", argument = ""] = match;
    steps.push(plain ? readKey(plain) : { type: "named", key: readKey(key), argument: readKey(argument) });
    end = pattern.lastIndex;
  }
  return { steps, end };
}

/** Returns null unless the text is exactly what `writePath` writes. */
export function readPath(cel: string): Path | null {
  const root = cel.startsWith("args") ? "args" : "facts";
  const path: Path = { root, steps: readSteps(cel, root.length).steps };
  return path.steps.length > 0 && writePath(path) === cel ? path : null;
}
