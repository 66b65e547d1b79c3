import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inProject } from "./desk.mjs";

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

export const LOOKS = [
  { name: "light", dark: false, size: [1280, 820] },
  { name: "dark", dark: true, size: [1280, 820] },
  { name: "small", dark: false, size: [900, 600] },
];

/** Walks a tour in one look, and fails on what axe-core finds. The pictures are left in tests/screenshots. */
export async function checkTour(desk, { name, dark, size }, walk) {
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
}
