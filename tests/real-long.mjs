// This test needs LLAMA_URL. scripts/real-model starts the server with a context window of 2,048 tokens, and sets the
// variable.
import assert from "node:assert/strict";
import { test } from "node:test";
import { llamaCli } from "./support/llama.mjs";

const WINDOW = 2048;
const GOODS = ["teapot", "kettle", "lamp", "blanket", "clock", "mirror", "basket"];
const TOWNS = ["Lisbon", "Leeds", "Graz", "Lyon", "Turku"];

const letter = (number) =>
  Array.from({ length: 20 }, (_, line) => {
    const [good, town] = [GOODS[(number + line) % GOODS.length], TOWNS[(number * 3 + line) % TOWNS.length]];
    return `The ${good} for the shop in ${town} was packed on the morning of day ${number} and left the depot by van.`;
  }).join(" ");

async function tokens(content) {
  const answer = await fetch(new URL("/tokenize", process.env.LLAMA_URL), {
    method: "POST",
    // The server closes an idle connection just as the next request would reuse it, so each count opens a new one.
    headers: { connection: "close" },
    body: JSON.stringify({ content }),
  });
  return (await answer.json()).tokens.length;
}

test("a conversation goes on to ten times the window, which the server is asked for", async (t) => {
  const countersign = llamaCli(t, "openai-chat", "max_output_tokens = 30");
  let [session, said, turns] = [null, 0, 0];
  while (said < 10 * WINDOW) {
    const message = `${letter(turns++)} Please confirm.`;
    const turn = countersign("run", ...(session ? ["--session", session] : []), message);
    assert.equal(turn.status, "done", JSON.stringify(turn));
    [session, said] = [turn.session, said + (await tokens(message + turn.text))];
  }

  const { events } = countersign("show", session);
  const ofType = (type) => events.filter((event) => event.type === type);
  assert.equal(ofType("user_message").length, turns);
  assert.deepEqual(ofType("request_failed"), []);
  const largest = Math.max(...ofType("reply_received").map(({ reply }) => reply.usage.input_tokens));
  t.diagnostic(
    `${said} tokens in ${turns} turns, ${ofType("checkpoint").length} summaries, largest request ${largest}`,
  );
});
