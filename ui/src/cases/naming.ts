import type { Suite } from "../backend/types";

/** A chat's title, with only what a case's name may hold. */
export const caseName = (title: string) =>
  [...title.toLowerCase().replace(/[^\p{L}\p{N}_]+/gu, "-")].slice(0, 32).join("").replace(/^-|-$/g, "");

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
