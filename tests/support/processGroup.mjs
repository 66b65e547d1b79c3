import { spawn } from "node:child_process";
import { once } from "node:events";

const running = new Set();

// Ctrl+C does not reach another process group, so this process ends its groups as it exits.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
process.once("exit", () => {
  for (const leader of running) process.kill(-leader.pid, "SIGKILL");
});

/** Starts a program in a group of its own, so that `end` also ends whatever it has started. */
export function startGroup(program, args, options) {
  const leader = spawn(program, args, { ...options, detached: true });
  running.add(leader);
  const exited = once(leader, "exit").then(() => running.delete(leader));

  function end() {
    if (running.has(leader)) process.kill(-leader.pid, "SIGKILL");
    return exited;
  }
  return Object.assign(leader, { end });
}
