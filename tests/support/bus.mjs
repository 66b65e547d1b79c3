import { once } from "node:events";
import { startGroup } from "./processGroup.mjs";
import { until } from "./until.mjs";

/** Starts a private D-Bus session, so that a test never touches the user's own. */
export async function startBus(env) {
  const bus = startGroup("dbus-daemon", ["--session", "--nofork", "--print-address"], {
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  return Object.assign(bus, { address: String(await once(bus.stdout, "data")).trim() });
}

/** Records each desktop notification that is sent on the bus of `env`. */
export async function watchNotifications(env) {
  const monitor = startGroup("dbus-monitor", ["--session", "interface=org.freedesktop.Notifications"], {
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const watcher = { output: "", end: monitor.end };
  monitor.stdout.on("data", (chunk) => {
    watcher.output += chunk;
  });
  // dbus-monitor gives up its name on the bus when it begins to listen.
  await until("the monitor to listen", () => watcher.output.includes("NameLost"));
  return watcher;
}
