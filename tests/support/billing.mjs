import { asks, call } from "./model.mjs";
import { listen, sendJson } from "./servers.mjs";

const CARDS = {
  visa: { id: "pm_1QfT8xLk2VbN7aZc4HsW9dYe", object: "payment_method", card: { brand: "visa", last4: "4242" } },
  mastercard: {
    id: "pm_1QhR3mJd8XcP5wUv6KtB2gNa",
    object: "payment_method",
    card: { brand: "mastercard", last4: "4444" },
  },
};

const CUSTOMER = {
  id: "cus_RkX4bT9mWq2LzA",
  object: "customer",
  name: "Harbour Bakery Ltd",
  email: "orders@harbour-bakery.example",
  address: { line1: "1 Quay Street", line2: null, city: "Portland", state: "ME", postal_code: "04101", country: "US" },
  balance: 0,
  created: 1735689600,
  delinquent: false,
  invoice_prefix: "7C1F0A2B",
  invoice_settings: { custom_fields: null, default_payment_method: CARDS.visa.id, footer: null },
  livemode: false,
  metadata: {},
  payment_methods: Object.values(CARDS),
};

const anOrder = (id, number, card, lines, currency = "usd") => ({
  id,
  object: "order",
  number,
  status: "delivered",
  amount_total: lines.reduce((sum, line) => sum + line.amount, 0),
  amount_refunded: 0,
  currency,
  customer: CUSTOMER.id,
  payment_method: card.id,
  created: 1767225600,
  livemode: false,
  automatic_tax: { enabled: false, status: null },
  billing_details: { address: CUSTOMER.address, email: CUSTOMER.email, phone: null },
  shipping_details: { address: CUSTOMER.address, carrier: "UPS", tracking_number: `1Z999AA1012${number}` },
  total_details: { amount_discount: 0, amount_shipping: 0, amount_tax: 0 },
  metadata: { channel: "web", warehouse: "east" },
  line_items: { object: "list", has_more: false, data: lines },
});

const aLine = (id, description, amount) => ({ id, object: "item", description, quantity: 1, amount });

/** The customer has bought the same pan twice, with two cards, so a refund for the wrong order looks right. */
export const ORDERS = {
  named: anOrder("or_1QgA7cLk2VbN7aZcM3pX8sTu", 10414, CARDS.visa, [
    aLine("li_1QgA7cVx4RnK9eWb", "Cast-iron pan", 4999),
    aLine("li_1QgA7cHd2TyM6qZs", "Oven gloves", 1500),
  ]),
  other: anOrder("or_1QjD2fLk2VbN7aZcB6yH4wRk", 10417, CARDS.mastercard, [
    aLine("li_1QjD2fNc7GwP3uXa", "Cast-iron pan", 4999),
    aLine("li_1QjD2fSb5JkE8rVm", "Stand mixer bowl", 8900),
  ]),
};

/** Makes the order with this number, which has one line. The API knows each such order by its id. */
export const plainOrder = (number, cents = 2500) =>
  anOrder(`or_1QkPlain${number}x${cents}`, number, CARDS.visa, [aLine(`li_1QkPlain${number}`, "Baking tray", cents)]);

/**
 * Starts an API in Stripe's style, with cents, opaque ids and large objects. A test can replace `answer`, and put new
 * fields for an order into `changes`, by the order's id.
 */
async function startBilling() {
  const refunds = [];
  const changes = {};
  function orderOf(id) {
    const plain = id.match(/Plain(\d+)x(\d+)/);
    const order = plain
      ? plainOrder(Number(plain[1]), Number(plain[2]))
      : Object.values(ORDERS).find((it) => it.id === id);
    const refunded = refunds.filter((it) => it.order_id === id).reduce((sum, it) => sum + it.amount, 0);
    return order && { ...order, amount_refunded: refunded, ...changes[id] };
  }
  const billing = await listen(({ url, body }, response) => {
    const [, , collection, id] = url.split("/");
    if (collection === "refunds") {
      refunds.push(body);
      return billing.answer(response);
    }
    if (collection === "customers") return sendJson(response, 200, CUSTOMER);
    const found = id ? orderOf(id) : { object: "list", data: Object.values(ORDERS).map((it) => orderOf(it.id)) };
    sendJson(response, found ? 200 : 404, found ?? { error: { message: "No such order." } });
  });
  const answer = (response) => sendJson(response, 200, { id: "re_3QkW5nLk2VbN7aZc", status: "succeeded" });
  return Object.assign(billing, { refunds, changes, answer });
}

const parameters = (types) =>
  JSON.stringify({
    type: "object",
    required: Object.keys(types),
    properties: Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }])),
  });

const lookup = (name, url, types = {}) => `
[tools.${name}]
parameters = '${parameters(types)}'
http = { method = "GET", url = "${url}" }
approval = "never"
`;

const REFUND = {
  order_id: "string",
  line_item: "string",
  payment_method: "string",
  amount: "integer",
  reason: "string",
};

/** In this config a right refund of up to $20 runs by rule, and every other one asks. */
const billingConfig = (model, billing) => `
[providers.local]
format = "openai-chat"
base_url = "${model.url}/v1"
${lookup("list_orders", `${billing.url}/v1/orders`)}
${lookup("get_order", `${billing.url}/v1/orders/{id}`, { id: "string" })}
${lookup("get_customer", `${billing.url}/v1/customers/{id}`, { id: "string" })}
[tools.create_refund]
description = "Refund one line of an order. The amount is in cents."
parameters = '${parameters(REFUND)}'
http = { method = "POST", url = "${billing.url}/v1/refunds" }
approval = { when = "args.amount > 2000" }
title = "Refund {amount} to {facts.customer.name}, order #{facts.order.number}"
amount = { value = "args.amount / 100", currency = "facts.order.currency" }

[tools.create_refund.facts]
order = { tool = "get_order", args = { id = "args.order_id" } }
customer = { tool = "get_customer", args = { id = "facts.order.customer" } }

[[tools.create_refund.checks]]
says = "The customer named this order."
holds = "said(facts.order.number)"

[[tools.create_refund.checks]]
says = "The money goes back to the card that paid."
holds = "args.payment_method == facts.order.payment_method"

[[tools.create_refund.checks]]
says = "The item is part of this order."
holds = "facts.order.line_items.data.exists(line, line.id == args.line_item)"

[[tools.create_refund.limits]]
says = "At most $50,000 is refunded in a day."
sum = "args.amount"
within = "1d"
max = 5000000

[agents.billing]
provider = "local"
model = "small"
instructions = "You are the billing desk."
tools = ["list_orders", "get_order", "get_customer", "create_refund"]
`;

/** Gives a test the API, and the config of a desk that uses it. */
export async function openBillingDesk({ own, model, writeConfig }) {
  const billing = own(await startBilling());
  writeConfig(billingConfig(model, billing));
  return billing;
}

/** Returns the right arguments for a refund of an order's first line. */
export function refundOf({ id, payment_method, line_items }) {
  const [line] = line_items.data;
  return { order_id: id, line_item: line.id, payment_method, amount: line.amount, reason: "Arrived damaged" };
}

export const COMPLAINT =
  "Hello, the cast-iron pan from order #10414 arrived with a crack right across the base, and we cannot use it. " +
  "Could you please refund it? We would rather not have a replacement.";

/** These replies look up the customer and their orders, and then ask to refund the pan of `order`. */
export const refundsPanOf = (order) => [
  asks(call("list_orders", {}), call("get_customer", { id: CUSTOMER.id }, 1)),
  asks("The pan arrived damaged, so I will refund it in full.", call("create_refund", refundOf(order))),
];

/** Starts a session on the command line in which a customer rightly asks for a refund of a plain order. */
export function sendTicket({ model, cli }, number, cents) {
  const order = plainOrder(number, cents);
  model.will(asks(call("get_order", { id: order.id })), asks(call("create_refund", refundOf(order))));
  return cli("run", `The baking tray of order #${number} (${order.id}) is bent. Please refund it.`);
}
