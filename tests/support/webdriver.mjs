import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { startGroup } from "./processGroup.mjs";
import { until } from "./until.mjs";

export const elementId = (element) => element["element-6066-11e4-a52e-4f735466cecf"];

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** This class holds a WebKitWebDriver process and the one application that it has opened. */
export class Driver {
  #process;
  #url;
  #session;

  static async start(env) {
    const driver = new Driver();
    const port = await freePort();
    driver.#url = `http://127.0.0.1:${port}`;
    driver.#process = startGroup("WebKitWebDriver", [`--port=${port}`], {
      env: { ...env, TAURI_WEBVIEW_AUTOMATION: "true" },
      stdio: "ignore",
    });
    await until("the driver to listen", () => driver.#request("GET", "/status"));
    return driver;
  }

  async #request(method, path, body) {
    const response = await fetch(this.#url + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${method} ${path}: ${value.error}: ${value.message}`);
    return value;
  }

  async open(binary) {
    const capabilities = { alwaysMatch: { "webkitgtk:browserOptions": { binary } } };
    const { sessionId } = await until("the window to open", () => this.#request("POST", "/session", { capabilities }));
    this.#session = `/session/${sessionId}`;
  }

  get = (path) => this.#request("GET", this.#session + path);
  post = (path, body = {}) => this.#request("POST", this.#session + path, body);

  signalApplication(signal) {
    const tasks = `/proc/${this.#process.pid}/task`;
    const children = readdirSync(tasks).flatMap((task) => readFileSync(`${tasks}/${task}/children`, "utf8").split(" "));
    process.kill(Number(children.find(Boolean)), signal);
  }

  /** Waits for the application to be gone, and frees the driver to open another. */
  async closed() {
    await until("the application to end", () =>
      this.get("/url").then(
        () => false,
        () => true,
      ),
    );
    // The driver reports an error because nothing is left to close, but it still forgets the session.
    await this.#request("DELETE", this.#session).catch(() => {});
  }

  end = () => this.#process.end();
}
