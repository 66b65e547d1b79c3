import { APPEARANCES, checkTour } from "./support/accessibility.mjs";
import { asks, call, says } from "./support/model.mjs";
import { latch } from "./support/servers.mjs";
import { A_TICKET, asksAgent, describeProject, plans, sayToLead, withTeam } from "./support/teams.mjs";
import { windowTest } from "./support/windowTest.mjs";

async function teamTour(setup, checkPage) {
  const { window, model } = setup;
  await describeProject(setup);
  await checkPage("team-starter");
  await window.click("Add the team");
  await window.see("Team lead", ".welcome");

  const read = latch();
  const edit = { path: "prices.js", old: "sum += it.price;", new: "sum += it.price * it.quantity;" };
  model.will(
    asks(
      plans({ "Find where totals are made": "done", "Count quantities": "in_progress", "Run the check": "pending" }),
    ),
    asks(asksAgent("coder", "In prices.js, make total() multiply each price by its quantity.")),
    asks("The sum ignores quantities. ", read, call("edit_file", edit)),
    says("I changed total() in prices.js."),
    says("Totals now count quantities."),
  );
  await window.say("The total in prices.js ignores quantities. Fix it.");
  await window.see("The sum ignores", ".delegate");
  await checkPage("team-working");
  read.release();
  await window.control("Approve");
  await checkPage("team-diff");
  await window.click("Approvals 1 waiting");
  await window.see("Coder was given the task");
  await checkPage("team-inbox");
  await window.click("Approve");
  await window.click("The total in prices.js ignores quantities. Fix it.", "nav");
  await window.see("Totals now count", "[data-status=done]");
  await window.click("Coder's work");
  await window.click("Inspect this call");
  await window.see("1 added", ".inspector .diff");
  await checkPage("team-done");

  await window.click("Agents");
  await window.control("Chat with team_lead");
  await checkPage("team-cards");
  await window.click("Edit lead");
  await window.click("Hand off to manager");
  await checkPage("team-editor");
  await window.click("Save agent");
  await window.click("Extract a record");
  await window.see("Email extractor", ".welcome");
  model.will(says(JSON.stringify({ ...A_TICKET, urgent: "very" })), says(JSON.stringify(A_TICKET)));
  await window.click("Send");
  await window.control("Copy CSV");
  await checkPage("answer-form");

  setup.writeConfig(withTeam(setup).replace('invoices."', `invoices."\noutput_schema = '{"type": "array"}'`));
  await window.click("New chat");
  model.will(asks(call("transfer_to_billing", {})), says(JSON.stringify(Array(60).fill(A_TICKET))));
  await sayToLead(window, "List the open tickets.");
  await window.see("60 rows", "[data-status=done]");
  await checkPage("answer-table");
}

for (const appearance of APPEARANCES) {
  windowTest(
    `every page of a team fits and has no serious axe-core finding: ${appearance.name}`,
    { config: withTeam, dark: appearance.dark },
    (setup) => checkTour(setup, appearance, teamTour),
  );
}
