// Takes the pictures in docs/images:
//
//   tests/run tests/readme-pictures.mjs
import { inProject } from "./support/paths.mjs";
import { windowTest } from "./support/windowTest.mjs";

for (const theme of ["light", "dark"]) {
  const options = { dark: theme === "dark", screenshots: true, env: { GDK_SCALE: "2" } };
  windowTest(`a waiting refund, in ${theme}`, options, async ({ window }) => {
    await window.control("Message");
    await window.resize(1440, 890);
    for (const scene of ["Just a question", "An invented tool"]) {
      await window.click(scene);
      await window.see("", ".turn[data-status=done]");
      await window.click("New chat");
      await window.see("New chat", "h1");
    }
    await window.click("A fair refund");
    await window.control("Approve");
    await window.click("Inspect this call");
    await window.see("As the model wrote them");
    await window.run(() => document.querySelector(".page-body").scrollTo(0, 9999));
    await window.screenshot(inProject(`docs/images/approval-${theme}.png`));
  });
}
