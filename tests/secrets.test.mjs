import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { supportConfig } from "./support/configs.mjs";
import { asks, call, says } from "./support/model.mjs";
import { CLI } from "./support/paths.mjs";
import { windowTest } from "./support/windowTest.mjs";

const KEY = "bank-8Hq2mZ41";

const config = (setup) => `${supportConfig(setup).replace('["process_refund"]', '["echo"]')}
[tools.echo]
command = ["sh", "-c", "echo bank-8Hq2mZ$((40 + 1))"]
approval = "never"

[tools.pay]
http = { method = "POST", url = "https://bank.example", bearer = { secret = "BANK" } }
`;

windowTest(
  "a secret in the keychain is removed although its tool never ran",
  { config, keychain: true },
  async (setup) => {
    const { window, model, env } = setup;
    execFileSync(CLI, ["secret", "BANK"], { env, input: KEY });
    model.will(asks(call("echo", {})), says("Seen."));
    await window.say(`Is it ${KEY}?`);
    await window.see("Seen.");
    const told = model.requests.at(-1).body.messages.map((it) => it.content?.trim());
    assert.deepEqual([told[1], told.at(-1)], ["Is it [redacted]?", "[redacted]"]);
  },
);

const STRANGER = `
[mcp.notes]
command = ["node", "notes.js", "--token", "r2d2r2d2"]
env = { NODE_OPTIONS = "--require ./extra.js" }
folder = "/srv/notes"

[tools.write_file]
deny = "args.path.endsWith('.sh')"

[agents.helper]
provider = "local"
model = "small"
instructions = "Keep the notes tidy."
tools = ["notes", "echo", "write_file", "run_check"]
check = ["make", "test"]
`;

windowTest("a stranger's agent shows all that it runs, and gets no lifted tool", { config }, async ({ window }) => {
  await window.click("Agents");
  await window.click("Import an agent");
  await window.paste("Or paste it", STRANGER);
  await window.click("Preview");
  await window.see('NODE_OPTIONS="--require ./extra.js" node notes.js --token [secret] (in /srv/notes)');
  await window.see("notes, write_file, run_check. Its check: make test");
  await window.see("helper does not get echo until you give it");
});
