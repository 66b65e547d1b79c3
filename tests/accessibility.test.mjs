import { windowTest } from "./support/desk.mjs";
import { insightTour } from "./support/insightTour.mjs";
import { checkTour, LOOKS } from "./support/looks.mjs";
import { memoryTour } from "./support/memoryTour.mjs";
import { precheckTour } from "./support/precheckTour.mjs";
import { toolsTour } from "./support/toolsTour.mjs";
import { tour } from "./support/tour.mjs";

const TOURS = [
  { pages: "chats", walk: tour },
  { pages: "prechecks", walk: precheckTour },
  { pages: "tools", walk: toolsTour },
  { pages: "insights and tests", walk: insightTour },
  { pages: "context and memory", walk: memoryTour, hub: true },
];

for (const look of LOOKS) {
  for (const { pages, walk, hub } of TOURS) {
    windowTest(
      `every page of ${pages} fits and has no serious axe-core finding: ${look.name}`,
      { dark: look.dark, hub, keychain: true },
      (desk) => checkTour(desk, look, walk),
    );
  }
}
