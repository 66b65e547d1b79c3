import type { Suite } from "../../backend/types";

/** Makes a name for a case from the first words of a chat's title. */
export function caseName(title: string) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
  const name = [...words.slice(0, 5).join("-")];
  // The engine limits a name's length in bytes.
  while (new TextEncoder().encode(name.join("")).length > 100) name.pop();
  return name.join("");
}

const quoted = (word: string) => (/^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** Writes the shell command that runs the same suite. */
export const testCommand = ({ paths, models, repeats }: Suite) =>
  [
    "countersign test",
    ...paths.map(quoted),
    ...models.map(({ provider, model }) => `--model ${quoted(`${provider}/${model}`)}`),
    ...(repeats > 1 ? [`--repeat ${repeats}`] : []),
    "--junit report.xml",
  ].join(" ");
