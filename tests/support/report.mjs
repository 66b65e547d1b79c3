const section = (order) => `## Order ${order}

The parcel left the warehouse on Monday and reached the **regional depot** a day later. The carrier's record says
that it was *delivered*, but it has no signature, and the customer says that nothing came.

- The address matches the one on \`invoice_${order}.pdf\`.
- Two other parcels on the same round were reported missing.
- The [carrier's terms](https://carrier.example/terms) allow a claim within 30 days.

\`\`\`python
def refundable(order, today):
    """What may still be paid back, in cents."""
    if (today - order.shipped).days > 30:
        return 0
    return order.total - sum(it.amount for it in order.refunds)
\`\`\`

| Item | Count | Price | State |
|---|---|---|---|
| Teapot | 1 | $34.99 | missing |
| Cups | 4 | $12.00 | missing |
| Postage | 1 | $3.00 | paid |`;

/** Makes Markdown like a model's. Each section has a heading, a paragraph, a list, code and a table. */
export const report = (sections, firstOrder = 1) =>
  Array.from({ length: sections }, (_, at) => section(firstOrder + at)).join("\n\n");

const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at + 1)).join("\n");

/**
 * This text has 200 lines of code, a table of 100 rows and a list of 60 items. Each is one block that streams for
 * seconds.
 */
export const LONG_BLOCKS = [
  `\`\`\`python\n${lines(100, (at) => `def refundable_${at}(order):\n    return max(0, order.total - ${at})`)}\n\`\`\``,
  `| Order | Item | Price | State |\n|---|---|---|---|\n${lines(100, (at) => `| ${at} | Teapot | $34.99 | **missing** |`)}`,
  `To do:\n${lines(60, (at) => `${at}. Check the address on \`invoice_${at}.pdf\`.`)}`,
].join("\n\n");
