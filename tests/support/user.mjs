import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CLI } from "./paths.mjs";

/** Makes the folders and the environment of a user who has never run the app. There is no session bus. */
export function newUser(extraEnv) {
  const root = mkdtempSync(join(tmpdir(), "countersign-"));
  const [user, runtime, home] = ["user", "runtime", "home"].map((folder) => join(root, folder));
  for (const folder of [user, runtime, home]) mkdirSync(folder, { mode: 0o700 });
  const env = {
    PATH: process.env.PATH,
    LANG: "C.UTF-8",
    HOME: user,
    XDG_RUNTIME_DIR: runtime,
    COUNTERSIGN_HOME: home,
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${runtime}/no-bus`,
    NO_AT_BRIDGE: "1",
    GTK_THEME: "Adwaita",
    ...extraEnv,
  };
  return {
    root,
    home,
    env,
    cli: (...args) => runCli(env, args),
    writeConfig: (text) => writeFileSync(join(home, "config.toml"), text, { mode: 0o600 }),
    end: () => rmSync(root, { recursive: true, maxRetries: 10 }),
  };
}

/** Returns the JSON that the command prints. The exit status is ignored, because 3 only says that a call waits. */
function runCli(env, args) {
  return new Promise((resolve, reject) => {
    execFile(CLI, [...args, "--json"], { env, maxBuffer: 2 ** 26 }, (error, stdout) =>
      stdout ? resolve(JSON.parse(stdout)) : reject(error),
    );
  });
}
