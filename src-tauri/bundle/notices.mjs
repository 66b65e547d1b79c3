// Prints the licences of the crates, npm packages and fonts that the programs are built from. Run it at the project's root.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const [platform] = process.argv.slice(2);
const metadata = ["metadata", "--locked", "--format-version=1", `--filter-platform=${platform}`];
const crates = JSON.parse(execFileSync("cargo", metadata, { maxBuffer: 2 ** 28 }))
  .packages.filter((it) => it.source)
  .map((it) => ({ ...it, folder: dirname(it.manifest_path) }));
const packages = Object.entries(JSON.parse(readFileSync("ui/package-lock.json")).packages)
  .map(([path, it]) => ({ ...it, name: path.split("node_modules/").at(-1), folder: join("ui", path) }))
  .filter((it) => it.name && !it.dev && existsSync(it.folder));

const usersByText = new Map();
for (const { name, version, license, folder } of [...crates, ...packages]) {
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((it) => it.isFile() && /^(licen[cs]e|copying|notice)/i.test(it.name))
    .map((it) => readFileSync(join(folder, it.name), "utf8").trim());
  for (const text of texts.length > 0 ? texts : [`Under the licence ${license}. The package holds no copy of it.`]) {
    usersByText.set(text, [...(usersByText.get(text) ?? []), `${name} ${version}`]);
  }
}

console.log("Countersign is built with the following. Their source is on crates.io and npm, under these names.");
for (const [text, users] of usersByText) console.log(`\n${"=".repeat(80)}\n${users.join("\n")}\n\n${text}`);
