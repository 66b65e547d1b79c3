import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inProject, windowTest } from "./support/desk.mjs";
import { insightTour } from "./support/insightTour.mjs";
import { memoryTour } from "./support/memoryTour.mjs";
import { precheckTour } from "./support/precheckTour.mjs";
import { toolsTour } from "./support/toolsTour.mjs";
import { tour } from "./support/tour.mjs";

const AXE = readFileSync(inProject("ui/node_modules/axe-core/axe.min.js"), "utf8");

async function seriousFindings() {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}

const sidewaysScrolling = () =>
  [...document.querySelectorAll("html, .page-body, .inspector-body, .title-bar")]
    .filter((it) => it.scrollWidth > it.clientWidth)
    .map((it) => `too wide: ${it.className}`);

const LOOKS = [
  { name: "light", dark: false, size: [1280, 820] },
  { name: "dark", dark: true, size: [1280, 820] },
  { name: "small", dark: false, size: [900, 600] },
];

const TOURS = [
  { pages: "chats", walk: tour },
  { pages: "prechecks", walk: precheckTour },
  { pages: "tools", walk: toolsTour },
  { pages: "insights and tests", walk: insightTour },
  { pages: "context and memory", walk: memoryTour, hub: true },
];

// The pictures are left in tests/screenshots, for a person to look through.
for (const { name, dark, size, pages, walk, hub } of LOOKS.flatMap((look) => TOURS.map((it) => ({ ...look, ...it })))) {
  windowTest(
    `every page of ${pages} fits and has no serious axe-core finding: ${name}`,
    { dark, hub, keychain: true },
    async (desk) => {
      const { window } = desk;
      await window.control("Message");
      await window.resize(...size);
      assert.equal(await window.run(() => matchMedia("(prefers-color-scheme: dark)").matches), dark);
      await window.driver.post("/execute/sync", { script: AXE, args: [] });

      const findings = [];
      await walk(desk, async (place) => {
        await window.screenshot(inProject(`tests/screenshots/${name}/${place}.png`));
        const here = [...(await window.run(seriousFindings)), ...(await window.run(sidewaysScrolling))];
        findings.push(...here.map((finding) => `${place}: ${finding}`));
      });
      assert.deepEqual(findings, []);
    },
  );
}
