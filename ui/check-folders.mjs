// Part of `npm run lint`. Biome checks the layers and the cycles between files, but it cannot see folders.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";

const SOURCE = join(import.meta.dirname, "src");
const FEATURES = join(SOURCE, "features");
const KNOWN = ["backend", "kit", "calls", "features", "app", "testing", "main.tsx"];
const RELATIVE_IMPORT = /\b(?:from|import)[ (]\s*"(\.[^"]+)"/g;

function fail(message) {
  console.error(message);
  process.exit(1);
}

for (const name of readdirSync(SOURCE)) {
  if (!KNOWN.includes(name) && !name.startsWith(".")) fail(`src/${name} belongs in one of the layers.`);
}

const featureOf = (path) => relative(FEATURES, path).split(sep)[0];

/** The imports that lead from one feature to another. Imports of types, and those on demand, count too. */
const imports = [];
for (const name of readdirSync(FEATURES, { recursive: true })) {
  if (!/\.tsx?$/.test(name)) continue;
  const file = join(FEATURES, name);
  for (const [, target] of readFileSync(file, "utf8").matchAll(RELATIVE_IMPORT)) {
    const from = featureOf(file);
    const to = featureOf(join(file, "..", target));
    if (to !== from && to !== "..") imports.push({ from, to, text: `src/features/${name} imports ${target}` });
  }
}

const checked = new Set();

/** Follows the imports of a feature, which was reached by the imports in `trail`. */
function check(feature, trail) {
  const start = trail.findIndex(({ from }) => from === feature);
  if (start >= 0) {
    const cycle = trail.slice(start).map(({ text }) => `  ${text}\n`);
    fail(`These features form a cycle:\n${cycle.join("")}Move what they share down, or what joins them up to src/app.`);
  }
  if (checked.has(feature)) return;
  for (const next of imports) if (next.from === feature) check(next.to, [...trail, next]);
  checked.add(feature);
}

for (const { from } of imports) check(from, []);
