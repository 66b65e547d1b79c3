import { expect, test } from "vitest";
import type { JsonValue } from "../../backend/types";
import { aToolRow } from "../../testing/config";
import { writeCondition } from "./condition";
import { fieldsOf } from "./fields";
import { factName, guessAmount, guessChecks, guessChecksOfFact, guessFact, guessRecord } from "./guesses";

const ARGS = { line_id: "li_2", order_id: "ord_7", ticket: 10417, amount: 1299, currency: "USD" };
const ORDER = {
  number: "10417",
  customer: { id: "cus_1" },
  currency: "usd",
  created: 1767225600,
  lines: [
    { id: "li_1", order_id: "ord_7", price: 500 },
    { id: "li_2", order_id: "ord_7", price: 1299 },
  ],
};
const fieldsWith = (answer: unknown) =>
  fieldsOf([], JSON.stringify(ARGS), [{ name: "order", tool: "get_order", json: JSON.stringify(answer), line: "" }]);
const fields = fieldsWith(ORDER);
const KNOWN = { fields, parameters: [], message: "", unit: null };

function field(id: string) {
  const found = fields.find((it) => it.id === id);
  if (!found) throw new Error(`There is no ${id} among ${fields.map((it) => it.id)}.`);
  return found;
}

const lookup = (name: string, types: Record<string, string>, required = Object.keys(types)) => {
  const properties = Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }]));
  return aToolRow({ name, schema: { type: "object", properties, required } as JsonValue });
};

test.each([
  [lookup("get_order", { id: "string" }), { id: "args.order_id" }],
  [lookup("getCustomerById", { id: "string" }), { id: "facts.order.customer.id" }],
  [lookup("get_ticket", { ticket_id: "string" }), { ticket_id: "string(args.ticket)" }],
  [lookup("list_orders", { currency: "string", customer: "string" }, []), { customer: "facts.order.customer.id" }],
  [lookup("get_weather", { city: "string" }), {}],
])("the arguments of lookup %# are guessed", (tool, args) => {
  expect(guessFact(tool, fields).args).toEqual(args);
});

test("a fact gets a free name that CEL can read", () => {
  const names = ["get_order", "getOrderById", "get_3d-model", "find_in"].map((name) =>
    factName(aToolRow({ name }), ["order"]),
  );
  expect(names).toEqual(["order_2", "order_2", "fact_3d_model", "fact_in"]);
});

test.each([
  ["facts.order.number", "string(args.ticket) == string(facts.order.number)"],
  ["facts.order.currency", "args.currency.lowerAscii() == facts.order.currency.lowerAscii()"],
  ["facts.order.created", 'timestamp(facts.order.created) >= now - duration("720h")'],
  ["facts.order.lines[*].id", "facts.order.lines.exists(item, args.line_id == item.id)"],
  ["args.line_id", "facts.order.lines.exists(item, args.line_id == item.id)"],
  [
    "facts.order.lines.filter(it, it.id == args.line_id)[0].price",
    "args.amount <= facts.order.lines.filter(it, it.id == args.line_id)[0].price",
  ],
])("the first check that is offered on %s is %s", (id, cel) => {
  expect(guessChecks(field(id), KNOWN).map(writeCondition)[0]).toBe(cel);
});

const optional = (name: string) => ({ name, type: "unknown", required: false, description: "" }) as const;

test("an answer suggests a check for each argument but its own key and the amount, and one for its number", () => {
  const order = { ...ORDER, id: "ord_7", number: "A-881", currency: "USD", email: "cafe1@shop.example" };
  const known = {
    fields: fieldsWith(order),
    parameters: [optional("line_id")],
    unit: null,
    message: "cafe1@shop.example, a-881",
  };
  const fact = { tool: "get_order", args: { id: "args.order_id" } };
  expect(guessChecksOfFact("order", fact, known).map(writeCondition)).toEqual([
    "!has(args.line_id) || facts.order.lines.exists(item, args.line_id == item.id)",
    "args.currency.lowerAscii() == facts.order.currency.lowerAscii()",
    "said(facts.order.number)",
  ]);
});

test("a check on an optional amount does not pass a call that leaves it out", () => {
  const offered = guessChecks(field("args.amount"), { ...KNOWN, parameters: [optional("amount")] });
  expect(new Set(offered.map((it) => it.orAbsent))).toEqual(new Set([false]));
});

test("a total is kept for the order, and not for its line", () => {
  expect(guessRecord(fields)).toBe("args.order_id");
});

test.each([
  ["In cents.", "", true],
  ["", "I paid $12.99.", true],
  ["In dollars, not in cents.", "I paid $1299.", undefined],
])("an amount that is described as “%s”, after “%s”, is in cents: %s", (description, message, inCents) => {
  const parameters = [{ name: "amount", type: "number", required: true, description } as const];
  expect(guessAmount(field("args.amount"), { fields, parameters, message })).toEqual({
    value: "args.amount",
    currency: "args.currency",
    in_minor_units: inCents,
  });
});

test("a huge answer gives a bounded list of fields, with the shallow ones in it", () => {
  const wide = Object.fromEntries(Array.from({ length: 2000 }, (_, at) => [`key${at}`, at]));
  const many = fieldsWith({ rows: Array(50).fill(wide), status: "paid" });
  expect(many.length).toBeLessThan(500);
  expect(many.map((it) => it.id)).toContain("facts.order.status");
});
