// Runs the benchmarks that are named, or all of them, and prints one table. It fails if a target is missed.
import { readdirSync } from "node:fs";
import { table } from "./figures.mjs";

const SUFFIX = ".bench.mjs";

const known = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known;

const unknown = wanted.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark “${unknown}”. There are: ${known.join(", ")}.`);
  process.exit(2);
}

const rows = [];
for (const name of wanted) {
  console.error(`Measuring: ${name}`);
  const { default: measure } = await import(`./${name}${SUFFIX}`);
  rows.push(...(await measure()));
}
console.log(table(rows));
process.exitCode = rows.every((row) => row.holds) ? 0 : 1;
