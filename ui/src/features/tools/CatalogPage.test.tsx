import { expect, test } from "vitest";
import type { ToolRow } from "../../backend/types";
import { aToolRow } from "../../testing/config";
import { fill, see, show, texts } from "../../testing/page";
import { CatalogPage } from "./CatalogPage";

const showTools = (...tools: ToolRow[]) =>
  show(<CatalogPage />, { catalog: { tools, servers: [] }, missingSecrets: [] });

test("each tool shows its gate, and a search finds it by its address", async () => {
  showTools(
    aToolRow({ name: "pay" }),
    aToolRow({ name: "refund", approval: { when: "args.amount > 20" }, checks: 3, limits: 1 }),
    aToolRow({ name: "label", approval: { when: "false" } }),
    aToolRow({ name: "track", approval: "never", target: "GET https://carrier.example/parcels" }),
  );
  await see("track", ".tool-line");
  expect(texts(".gate-word")).toEqual(["Always ask", "Asks by a rule", "Asks if flagged", "Free"]);
  expect(texts(".rules-button small").slice(0, 2)).toEqual(["Set rules", "3 checks, 1 limit"]);
  await fill("Search tools", "CARRIER");
  expect(texts(".tool-name")).toEqual(["track"]);
  await fill("Search tools", "giraffe");
  await see("No tool matches");
});

test("a tool that cannot be offered comes first, says why, and cannot be tried", async () => {
  showTools(aToolRow({ name: "pay" }), aToolRow({ name: "broken", error: "Its schema is not valid." }));
  expect(await see("It cannot be offered to a model", ".tool-line:first-child")).toContain("Its schema is not valid.");
  expect([...document.querySelectorAll("button:disabled")].map((it) => it.getAttribute("aria-label"))).toEqual([
    "Try broken",
  ]);
});
