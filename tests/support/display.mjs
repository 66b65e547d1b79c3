import { once } from "node:events";
import { startGroup } from "./processGroup.mjs";

/** Starts a virtual display on a free number. `end` lets the server remove its socket. */
export async function startDisplay(size, options = []) {
  // Without -noreset the display starts over when its last window closes, and may drop the next one as it connects.
  const args = ["-displayfd", "1", "-screen", "0", `${size}x24`, "-noreset", "-nolisten", "tcp", ...options];
  const server = startGroup("Xvfb", args, { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  const number = await Promise.race([once(server.stdout, "data"), exited.then(() => null)]);
  if (number === null) throw new Error("Xvfb did not start.");
  return {
    name: `:${String(number).trim()}`,
    async end() {
      server.kill();
      await exited;
    },
  };
}
