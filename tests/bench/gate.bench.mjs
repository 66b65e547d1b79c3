// Times a command whose refund runs by rule, in a home with few past refunds and in one with many.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { withGate } from "../support/configs.mjs";
import { asksForRefund, says, startModel } from "../support/model.mjs";
import { startShop } from "../support/servers.mjs";
import { newUser } from "../support/user.mjs";
import { interleaved, median, ratio } from "./figures.mjs";

const [FEW, MANY] = [100, 100_000];

const pastRefunds = (count) => `
  INSERT INTO deeds (call, session, tool, at, outcome, asked)
  SELECT 'past' || value, 'past', 'process_refund', unixepoch() * 1000, '"executed"',
         json_object('order_id', 'W' || value, 'amount', 20)
  FROM generate_series(1, ${count})`;

export default async function gate() {
  const [model, shop, users] = [await startModel(), await startShop(), [newUser(), newUser()]];
  let order = 1000;
  async function refund({ cli }) {
    model.will(asksForRefund({ order_id: `${++order}`, amount: 20 }), says("Done."));
    const began = performance.now();
    assert.equal((await cli("run", `Refund $20 for order ${order}.`)).calls[0].outcome, "executed");
    return performance.now() - began;
  }
  try {
    for (const [index, user] of users.entries()) {
      user.writeConfig(withGate('approval = { when = "args.amount > 100" }')({ model, shop }));
      await refund(user);
      execFileSync("sqlite3", [join(user.home, "countersign.db"), pastRefunds([FEW, MANY][index])]);
      console.error(`The first refund indexes ${[FEW, MANY][index]} past ones: ${Math.round(await refund(user))} ms`);
    }
    const measures = users.map((user) => () => refund(user));
    const [few, many] = (await interleaved(21, measures)).map(median);
    return [ratio(`A refund by rule after ${MANY} others, against ${FEW}`, many, few, "ms", 2)];
  } finally {
    for (const it of [model, shop, ...users]) it.end();
  }
}
