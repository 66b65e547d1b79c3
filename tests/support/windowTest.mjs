import { execFile } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { APP, CLI } from "./binaries.mjs";
import { startHub } from "./hub.mjs";
import { startKeychain } from "./keychain.mjs";
import { startModel } from "./model.mjs";
import { startShop } from "./servers.mjs";
import { newUser } from "./user.mjs";
import { Driver } from "./webdriver.mjs";
import { Window } from "./window.mjs";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** This config has one agent on the scripted model, with a gated tool that refunds in the scripted shop. */
export const supportConfig = ({ model, shop }) => `
[providers.local]
format = "openai-chat"
base_url = "${model.url}/v1"

[tools.process_refund]
description = "Refund an order to its original payment method."
parameters = '''{"type": "object", "required": ["order_id", "amount"], "properties": {
  "order_id": {"type": "string"}, "amount": {"type": "number", "exclusiveMinimum": 0}, "extra": {}}}'''
http = { method = "POST", url = "${shop.url}/orders/{order_id}/refund" }
timeout_seconds = 600

[agents.support]
provider = "local"
model = "small"
instructions = "You are the support desk."
tools = ["process_refund"]
`;

/**
 * Defines a test that gets its own window, home, model and shop. Without `config` it is a first run, and without
 * `keychain` there is no session bus. With `hub`, the embedding model can be downloaded.
 */
export function windowTest(name, { config, keychain, hub: wantsHub, dark, env: extraEnv }, body) {
  test(name, async () => {
    const started = [];
    const own = (it) => started[started.push(it) - 1];
    const { root, home, env, cli, writeConfig } = own(
      newUser({ ...(dark && { GTK_THEME: "Adwaita:dark" }), ...extraEnv }),
    );
    let window;
    try {
      const model = own(await startModel());
      const shop = own(await startShop());
      if (config) writeConfig(config({ model, shop }));
      if (keychain) env.DBUS_SESSION_BUS_ADDRESS = own(await startKeychain(env)).address;
      const hub = wantsHub && own(await startHub(CLI, inProject("target/tmp/meaning")));
      if (hub) env.HF_ENDPOINT = hub.url;
      const driver = own(await Driver.start(env));
      await driver.open(APP);
      window = new Window(driver);

      const reopenAfter = (signal) => async () => {
        driver.signalApplication(signal);
        await driver.closed();
        await driver.open(APP);
      };
      const [crashAndReopen, quitAndReopen] = [reopenAfter("SIGKILL"), reopenAfter("SIGTERM")];
      const sql = (statement) =>
        promisify(execFile)("sqlite3", ["-cmd", ".timeout 60000", join(home, "countersign.db"), statement]);
      await body({
        window,
        model,
        shop,
        hub,
        root,
        home,
        env,
        own,
        cli,
        sql,
        writeConfig,
        crashAndReopen,
        quitAndReopen,
      });
    } catch (error) {
      const picture = inProject(`tests/screenshots/failed/${name.replace(/\W+/g, "-")}.png`);
      // A broken window cannot be photographed, and that error must not hide the test's own.
      await window?.screenshot(picture).catch(() => {});
      throw error;
    } finally {
      for (const it of started.toReversed()) await it.end();
    }
  });
}
