import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { startBus } from "./bus.mjs";
import { startGroup } from "./processGroup.mjs";
import { until } from "./until.mjs";

const ASK_FOR_SECRET_SERVICE = [
  "--session",
  "--print-reply",
  "--dest=org.freedesktop.DBus",
  "/",
  "org.freedesktop.DBus.NameHasOwner",
  "string:org.freedesktop.secrets",
];

/** Starts a real, unlocked Secret Service on a private bus. The service keeps its files in the HOME of `env`. */
export async function startKeychain(env) {
  const bus = await startBus(env);
  const { address } = bus;
  const onBus = { ...env, DBUS_SESSION_BUS_ADDRESS: address };

  const keyring = startGroup("gnome-keyring-daemon", ["--foreground", "--unlock", "--components=secrets"], {
    env: onBus,
    stdio: ["pipe", "ignore", "ignore"],
  });
  keyring.stdin.end("test");
  await until("the Secret Service", async () => {
    const { stdout } = await promisify(execFile)("dbus-send", ASK_FOR_SECRET_SERVICE, { env: onBus });
    return stdout.includes("boolean true");
  });

  return { address, end: () => Promise.all([keyring.end(), bus.end()]) };
}
