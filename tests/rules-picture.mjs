// Takes the picture of a tool's rules for the docs:
//
//   tests/run tests/rules-picture.mjs
import { aTicket, buildRules, deskConfig, play, startPayments } from "./support/desk.mjs";
import { inProject } from "./support/paths.mjs";
import { windowTest } from "./support/windowTest.mjs";

windowTest("the picture of the rules page", { screenshots: true }, async (setup) => {
  const { window, model, own, writeConfig } = setup;
  await window.control("Message");
  writeConfig(deskConfig(model, own(await startPayments())));
  await play(setup, aTicket(1, { mistake: (right, { payment_method }) => [{ ...right, payment_method }] }));
  await play(setup, aTicket(0));
  await window.resize(1280, 1250);
  await window.click("Tools");
  await buildRules(window);
  await window.click("Edit limit 2");
  await window.click("Older call");
  await window.see("Fails on this call");
  await window.run(() => {
    document.activeElement.blur();
    document.querySelector(".page-body").scrollTo(0, 0);
  });
  await window.screenshot(inProject("docs/images/rules.png"));
});
