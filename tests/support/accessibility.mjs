import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inProject } from "./paths.mjs";
import { KEYS } from "./window.mjs";

const OVERLAY = "[role=dialog], [role=menu]";
const AXE = readFileSync(inProject("ui/node_modules/axe-core/axe.min.js"), "utf8");

async function seriousFindings() {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}

const sidewaysScrolling = () =>
  [...document.querySelectorAll("html, .page-body, .inspector-body, .title-bar, .scrim")]
    .filter((it) => it.scrollWidth > it.clientWidth)
    .map((it) => `too wide: ${it.className}`);

/** Colours do not depend on the size, and layout does not depend on the theme, so two combinations cover all four. */
export const APPEARANCES = [
  { name: "light-small", dark: false, size: [900, 600] },
  { name: "dark-large", dark: true, size: [1280, 820] },
];

/**
 * Runs a tour in one size and theme, and fails on what axe-core finds. Any screenshots are left in tests/screenshots.
 */
export async function checkTour(setup, { name, dark, size }, walk) {
  const { window } = setup;
  await window.control("Message");
  await window.resize(...size);
  assert.equal(await window.run(() => matchMedia("(prefers-color-scheme: dark)").matches), dark);
  await window.driver.post("/execute/sync", { script: AXE, args: [] });

  const findings = [];
  async function checkPage(place) {
    await window.drawn();
    await window.screenshot(inProject(`tests/screenshots/${name}/${place}.png`));
    const here = [...(await window.run(seriousFindings)), ...(await window.run(sidewaysScrolling))];
    findings.push(...here.map((finding) => `${place}: ${finding}`));
  }
  /** Opens a dialog or menu by its control, checks it, and closes it. */
  checkPage.behind = async (control, place) => {
    await window.click(control);
    await window.see("", OVERLAY);
    await checkPage(place);
    await window.press(KEYS.escape);
    await window.seeNo(OVERLAY);
  };
  await walk(setup, checkPage);
  assert.deepEqual(findings, []);
}
