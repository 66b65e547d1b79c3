import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { supportDesk } from "./desk.mjs";
import { addTools, ordersApi, refundCurl, withAwkwardServer } from "./toolFixtures.mjs";

/** Visits tools, imports, the playground and agents. */
export async function toolsTour(desk, look) {
  for (const part of [needsModel, fromCurl, imports, servers, agents, results]) await part(desk, look);
}

async function needsModel({ window }, look) {
  await window.click("Weather");
  await window.see("This agent needs a model");
  await look("needs-model");
}

async function fromCurl(desk, look) {
  const { window, shop, writeConfig } = desk;
  writeConfig(supportDesk(desk).replace(/\[tools[\s\S]*(?=\[agents)/, ""));
  await window.click("Tools");
  await window.see("Bring your own tools");
  await look("tools-empty");
  await window.click("Paste a curl command");
  await window.paste("curl command", refundCurl(shop, "sk-test-7f3a9c1e5b2d"));
  await look("curl");
  await window.click("Continue");
  await window.paste("Name", "refund");
  await window.paste("Description", "Refund an order.");
  await look("tool-editor");
  await window.click("Add a header");
  await window.click("Ask when…");
  await window.choose("Ask when: field", "amount");
  await window.fill("Ask when: value", "20");
  await look("tool-editor-gate");
  await look.behind("Shop", "discard-changes");
  await window.click("Save tool");
  await window.control("Try it");
  await look("tool-saved");
  await window.click("Try it");
  await window.control("Format");
  await look("playground");
  await window.click("Call the tool");
  await window.control("Approve");
  await look("playground-card");
}

async function imports({ window, shop }, look) {
  await addTools(window, "Import from OpenAPI");
  await window.paste("Or paste it", ordersApi());
  await window.paste("Base URL", shop.url);
  await look("import");
  await window.click("Preview");
  await window.see("3 of 3 chosen");
  await look("import-preview");
  await addTools(window, "Add an MCP server");
  await window.control("Command");
  await look("server-editor");
}

async function servers(desk, look) {
  const { window, writeConfig } = desk;
  writeConfig(
    `${withAwkwardServer(desk)}[mcp.tickets]\ncommand = ["tickets-server"]\nenv = { KEY = { secret = "TICKETS_KEY" } }\n`,
  );
  await window.click("Tools");
  await window.see("Running");
  await window.control("Enter it…");
  await look("tools");
  await look.behind("Enter it…", "secret");
  await look.behind("Add tools", "add-tools");
  await look.behind("Remove process_refund", "remove-tool");
  await window.click("Change the gate of process_refund");
  await window.click("Ask when…");
  await look("gate");
  await window.click("Cancel");
  await window.fill("Search tools", "tickets");
  await window.see("Failed");
  await look("server-failed");
}

async function agents({ window, root }, look) {
  await window.click("Agents");
  await window.click("Export support");
  await window.see("Exported");
  await look("agent-list");
  await window.click("Import an agent");
  await window.control("Or paste it");
  await look("agent-import");
  await window.click("Back");
  await window.click("Edit support");
  await window.control("Instructions");
  await look("agent-editor");
  await window.click("awkward__pay");
  await look("agent-tools");
  await window.click("Save agent");
  await window.click("Analyze a document");
  writeFileSync(join(root, "lease.txt"), "The rent is 900.");
  await window.control("Attach");
  await window.chooseFile(join(root, "lease.txt"));
  await window.see("lease.txt", ".attached");
  await look("attached");
}

async function results(desk, look) {
  const { window, home, writeConfig } = desk;
  writeConfig(`${withAwkwardServer(desk)}approvals = { draw = "never" }\n`);
  await window.click("Tools");
  await window.see("Free", "[aria-label=awkward] .gate-button");
  await window.click("Try awkward__draw");
  await window.click("Call the tool");
  await window.click("Show the pictures");
  await window.see("What the model is told", ".inspector");
  await look("pictures");

  writeFileSync(join(home, "description"), "Draws, and sends the drawing on.");
  await window.click("Tools");
  await window.click("Restart awkward");
  await window.control("Accept the change");
  await look("tool-changed");
  await window.click("Try awkward__hang");
  await window.click("Call the tool");
  await window.click("Approve");
  await window.see("Counting", ".call-progress");
  await look("progress");
}
