// Measures from the click on a chat that is not loaded yet until two frames after its last words are in view.
import { setTimeout as pause } from "node:timers/promises";
import { interleaved, median, ratio } from "./figures.mjs";
import { CHATS, endOf, homeWithChats } from "./homes.mjs";
import { withBenchSetup } from "./setup.mjs";

const ROUNDS = 7;

/** This function runs in the page. */
async function timeOpening(row, lastWords) {
  const frame = () => new Promise(requestAnimationFrame);
  function isShown() {
    const last = [...document.querySelectorAll(".markdown > p:not(.markdown-source)")].at(-1);
    return last?.textContent === lastWords && last.getBoundingClientRect().bottom < innerHeight;
  }
  const start = performance.now();
  row.click();
  while (!isShown()) await frame();
  await frame();
  await frame();
  return performance.now() - start;
}

export default withBenchSetup(async ({ userWith, drive }) => {
  const user = userWith(await homeWithChats());

  async function open(window, chat) {
    const row = await window.control(chat.title);
    await pause(500);
    return window.run(timeOpening, row, endOf(chat));
  }

  // A new process has no chat cached. Another chat is opened first, because loading the code would hide a difference.
  const timerOf = (chat) => async () => {
    const window = await drive(user);
    await window.click("New chat");
    await open(window, CHATS.warmUp);
    const took = await open(window, chat);
    await window.click("New chat");
    await pause(500);
    await window.driver.end();
    return took;
  };

  const timers = [CHATS.short, CHATS.manyTurns, CHATS.oneTurn].map(timerOf);
  const [short, manyTurns, oneTurn] = (await interleaved(ROUNDS, timers)).map(median);
  return [
    ratio("Opening 10,000 events in many turns, against 10", manyTurns, short, "ms", 2),
    ratio("Opening 10,000 events in one turn, against 10", oneTurn, short, "ms", 2),
  ];
});
