// This test needs LLAMA_URL. scripts/real-model starts the server and sets the variable.
import assert from "node:assert/strict";
import { test } from "node:test";
import { llamaCli } from "./support/llama.mjs";

for (const format of ["openai-chat", "openai-responses", "anthropic"]) {
  test(`a call and its result make the round trip in ${format}`, (t) => {
    const countersign = llamaCli(t, format, 'tools = ["process_refund"]\nmax_output_tokens = 60\nmax_steps = 2');

    const asked = countersign("run", "Refund 49.99 for order 4471.");
    assert.deepEqual(asked.calls[0]?.arguments, { order_id: "4471", amount: 49.99 }, JSON.stringify(asked));
    const answered = countersign("approve", asked.calls[0].id);
    assert.equal(answered.error, null);
    assert.match(answered.calls[0].detail, /RF-9001/);

    const replies = countersign("show", asked.session).events.filter((event) => event.type === "reply_received");
    const [before, after] = replies.map(({ reply }) => reply.usage.input_tokens);
    assert.ok(before > 0 && after > 0, "the server read the request that carried the result");
  });
}
