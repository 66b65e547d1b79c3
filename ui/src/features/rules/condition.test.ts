import { expect, test } from "vitest";
import { readCondition } from "./condition";
import { checkSentence } from "./words";

const CENTS = { argument: "args.amount", inCents: true, currency: "USD" };

test.each([
  ["args.amount >= 2050", "The amount is at least $20.50."],
  ['!args["send to"].endsWith("@a\\") || (\\"")', 'The send to does not end with “@a") || ("”.'],
  ["args.rush == true", "The rush is yes."],
  ["args.card_id == facts.order.card", "The card is the order's card."],
  ["said(facts.order.number)", "The customer wrote the order's number."],
  ["facts.order.lines.data.exists(item, args.line == item.id)", "The line is one of the order's lines."],
  ["args.ids.all(each, !facts.order.held.exists(item, each == item))", "Each of the ids is none of the order's held."],
  [
    "args.amount <= facts.order.lines.filter(it, it.id == args.line_id)[0].price",
    "The amount is at most the line's price.",
  ],
  ['timestamp(facts.order.paid) >= now - duration("720h")', "The order's paid is not older than 30 days."],
  ["!has(args.card) || string(args.card) == string(facts.order.card)", "The card is the order's card."],
])("%s is read, and put in words", (cel, sentence) => {
  const condition = readCondition(cel);
  expect(condition && checkSentence(condition, CENTS)).toBe(sentence);
});

test.each([
  "args.rush || args.amount > 5",
  "args.amount>5",
  "args.note == 'a'",
  'args.note == "\\x41"',
  "!has(args.other) || args.amount > 5",
  'timestamp(args.at) >= now - duration("36h")',
  "true",
])("%s is left as CEL", (cel) => {
  expect(readCondition(cel)).toBeNull();
});
