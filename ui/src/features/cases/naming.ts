import type { Suite } from "../../backend/types";

/** The first words of a chat's title, with only what a case's name may hold. */
export function caseName(title: string) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
  const name = [...words.slice(0, 5).join("-")];
  // The engine's limit is in bytes.
  while (new TextEncoder().encode(name.join("")).length > 100) name.pop();
  return name.join("");
}

const quoted = (word: string) => (/^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** The same suite, for a shell. */
export const testCommand = ({ paths, models, repeats }: Suite) =>
  [
    "countersign test",
    ...paths.map(quoted),
    ...models.map(({ provider, model }) => `--model ${quoted(`${provider}/${model}`)}`),
    ...(repeats > 1 ? [`--repeat ${repeats}`] : []),
    "--junit report.xml",
  ].join(" ");
