// Measures from exec until the screen's pixels show the finished window. No driver is attached.
import { setTimeout as pause } from "node:timers/promises";
import { APP, EMPTY_WINDOW } from "../support/paths.mjs";
import { until } from "../support/until.mjs";
import { interleaved, median, ratio } from "./figures.mjs";
import { homeWithSessions } from "./homes.mjs";
import { AS_THE_APP_DRAWS, withBenchSetup } from "./setup.mjs";

const ROUNDS = 11;
const SETTLED_MS = 4000;
const APPEARANCES_APART_MS = 4;

export default withBenchSetup(async ({ screen, userWith, drive, launch }) => {
  const bare = screen.picture();
  const cleared = () => until("the window to go", () => screen.shows(bare));

  /** A first start warms the caches, and gives the picture that the timed starts must reach. */
  async function timerOf(program, user) {
    const first = launch(program, user);
    await until("a window", () => !screen.shows(bare));
    await pause(SETTLED_MS);
    const finished = screen.picture();
    await first.end();

    return async () => {
      await cleared();
      await pause(300);
      const start = performance.now();
      const running = launch(program, user);
      await until("the finished window", () => screen.shows(finished), { every: APPEARANCES_APART_MS });
      const took = performance.now() - start;
      await running.end();
      return took;
    };
  }

  const timers = [
    await timerOf(EMPTY_WINDOW, userWith()),
    await timerOf(EMPTY_WINDOW, userWith(null, AS_THE_APP_DRAWS)),
  ];
  for (const count of [10, 10_000]) {
    const user = userWith(await homeWithSessions(count));
    // The picture must be of a usable window, and not of an error.
    const window = await drive(user);
    await window.control("Message");
    await window.see(`Where is order ${count}?`, ".sessions");
    await window.driver.end();
    await cleared();
    timers.push(await timerOf(APP, user));
  }

  const [stock, empty, few, many] = (await interleaved(ROUNDS, timers)).map(median);
  return [
    ratio("Start, against an empty window", few, stock, "ms", 1.3),
    ratio("Start, against an empty window that draws as the app does", few, empty, "ms", 1.3),
    ratio("Start with 10,000 sessions, against 10", many, few, "ms", 2),
  ];
});
