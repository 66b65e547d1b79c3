import { APPEARANCES, checkTour } from "./support/accessibility.mjs";
import { insightTour } from "./support/insightTour.mjs";
import { memoryTour } from "./support/memoryTour.mjs";
import { precheckTour } from "./support/precheckTour.mjs";
import { queueTour } from "./support/queueTour.mjs";
import { rulesTour } from "./support/rulesTour.mjs";
import { toolsTour } from "./support/toolsTour.mjs";
import { tour } from "./support/tour.mjs";
import { windowTest } from "./support/windowTest.mjs";

const TOURS = [
  { pages: "chats", walk: tour },
  { pages: "prechecks", walk: precheckTour },
  { pages: "the queue", walk: queueTour },
  { pages: "tools", walk: toolsTour },
  { pages: "rules and the ledger", walk: rulesTour },
  { pages: "insights and tests", walk: insightTour },
  { pages: "context and memory", walk: memoryTour, hub: true },
];

for (const appearance of APPEARANCES) {
  for (const { pages, walk, hub } of TOURS) {
    windowTest(
      `every page of ${pages} fits and has no serious axe-core finding: ${appearance.name}`,
      { dark: appearance.dark, hub, keychain: true },
      (setup) => checkTour(setup, appearance, walk),
    );
  }
}
