// Measures all the processes of an idle window. The window has the focus, so its caret blinks.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { APP, EMPTY_WINDOW } from "../support/paths.mjs";
import { interleaved, limit, median, ratio } from "./figures.mjs";
import { homeWithSessions } from "./homes.mjs";
import { AS_THE_APP_DRAWS, withBenchSetup } from "./setup.mjs";

const ROUNDS = 3;
const SETTLED_MS = 5000;
const WATCHED_MS = 10_000;

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const read = (path) => readFileSync(path, "utf8");
const threadsOf = (pid) => readdirSync(`/proc/${pid}/task`).map((thread) => `/proc/${pid}/task/${thread}`);
const childrenOf = (pid) => threadsOf(pid).flatMap((thread) => read(`${thread}/children`).match(/\d+/g) ?? []);
const familyOf = (pid) => [pid, ...childrenOf(pid).flatMap(familyOf)];

const pssMib = (pid) => /^Pss: +(\d+)/m.exec(read(`/proc/${pid}/smaps_rollup`))[1] / 1024;

/** Returns a process's user and system time. Linux counts them in hundredths of a second. */
function cpuMs(pid) {
  const [user, system] = read(`/proc/${pid}/stat`).split(") ").at(-1).split(" ").slice(11);
  return 10 * (Number(user) + Number(system));
}

export default withBenchSetup(async ({ screen, userWith, launch }) => {
  const watcherOf = (program, title, user) => async () => {
    const running = launch(program, user);
    const focus = ["search", "--sync", "--onlyvisible", "--name", `^${title}$`, "windowfocus", "--sync"];
    execFileSync("xdotool", focus, { env: { ...process.env, ...screen.env }, timeout: 60_000 });
    await pause(SETTLED_MS);
    const family = familyOf(running.pid);
    const before = sum(family.map(cpuMs));
    await pause(WATCHED_MS);
    const sample = { cpu: (100 * (sum(family.map(cpuMs)) - before)) / WATCHED_MS, pss: sum(family.map(pssMib)) };
    await running.end();
    return sample;
  };

  const [stock, empty, app] = await interleaved(ROUNDS, [
    watcherOf(EMPTY_WINDOW, "Empty", userWith()),
    watcherOf(EMPTY_WINDOW, "Empty", userWith(null, AS_THE_APP_DRAWS)),
    watcherOf(APP, "Countersign", userWith(await homeWithSessions(10))),
  ]);
  const typical = (samples, figure) => median(samples.map((it) => it[figure]));
  return [
    ratio("Idle PSS, against an empty window", typical(app, "pss"), typical(stock, "pss"), "MiB", 1.5),
    ratio(
      "Idle PSS, against an empty window that draws as the app does",
      typical(app, "pss"),
      typical(empty, "pss"),
      "MiB",
      1.5,
    ),
    limit("Idle CPU", typical(app, "cpu"), "% of a core", 1),
  ];
});
