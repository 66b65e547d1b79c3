import { setTimeout as pause } from "node:timers/promises";

/** Only a failing test waits this long, so the timeout can allow for a busy machine. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

/** Asks again until `probe` gives something truthy, and returns that. */
export async function until(what, probe, { patience = PATIENCE_MS, every = 40 } = {}) {
  const deadline = Date.now() + patience;
  let cause;
  while (Date.now() < deadline) {
    try {
      const found = await probe();
      if (found) return found;
    } catch (error) {
      cause = error;
    }
    await pause(every);
  }
  throw new Error(`Gave up waiting for ${what}`, { cause });
}
