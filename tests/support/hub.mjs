import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { promisify } from "node:util";
import { listen } from "./servers.mjs";

/**
 * Serves the real files of the embedding model, which are fetched once into `home`. Set `isDown` to make it fail. Set
 * `halfway` to a promise to pause it in the middle of the weights.
 */
export async function startHub(cli, home) {
  await promisify(execFile)(cli, ["memory", "download"], { env: { ...process.env, COUNTERSIGN_HOME: home } });
  const hub = await listen(async ({ url }, response) => {
    if (hub.isDown) return response.writeHead(503).end();
    const file = readFileSync(`${home}/models/all-MiniLM-L6-v2/${basename(url)}`);
    const half = file.length >> 1;
    response.writeHead(200, { "content-length": file.length }).write(file.subarray(0, half));
    if (url.endsWith(".safetensors")) await hub.halfway;
    response.end(file.subarray(half));
  });
  return Object.assign(hub, { isDown: false, halfway: null });
}
