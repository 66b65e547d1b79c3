import { windowTest } from "./support/desk.mjs";
import { checkTour, LOOKS } from "./support/looks.mjs";
import { asks, call, says } from "./support/model.mjs";
import { latch } from "./support/servers.mjs";
import { A_TICKET, asksAgent, describeProject, plans, sayToLead, withTeam } from "./support/teams.mjs";

async function teamTour(desk, look) {
  const { window, model } = desk;
  await describeProject(desk);
  await look("team-starter");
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
  await look("team-working");
  read.release();
  await window.control("Approve");
  await look("team-diff");
  await window.click("Approvals 1 waiting");
  await window.see("Coder was given the task");
  await look("team-inbox");
  await window.click("Approve");
  await window.click("The total in prices.js ignores quantities. Fix it.", "nav");
  await window.see("Totals now count", "[data-status=done]");
  await window.click("Coder's work");
  await window.click("Inspect this call");
  await window.see("1 added", ".inspector .diff");
  await look("team-done");

  await window.click("Agents");
  await window.control("Chat with team_lead");
  await look("team-cards");
  await window.click("Edit lead");
  await window.click("Hand off to manager");
  await look("team-editor");
  await window.click("Save agent");
  await window.click("Extract a record");
  await window.see("Email extractor", ".welcome");
  model.will(says(JSON.stringify({ ...A_TICKET, urgent: "very" })), says(JSON.stringify(A_TICKET)));
  await window.click("Send");
  await window.control("Copy CSV");
  await look("answer-form");

  desk.writeConfig(withTeam(desk).replace('invoices."', `invoices."\noutput_schema = '{"type": "array"}'`));
  await window.click("New chat");
  model.will(asks(call("transfer_to_billing", {})), says(JSON.stringify(Array(60).fill(A_TICKET))));
  await sayToLead(window, "List the open tickets.");
  await window.see("60 rows", "[data-status=done]");
  await look("answer-table");
}

for (const look of LOOKS) {
  windowTest(
    `every page of a team fits and has no serious axe-core finding: ${look.name}`,
    { config: withTeam, dark: look.dark },
    (desk) => checkTour(desk, look, teamTour),
  );
}
