import { readableName } from "../kit/text/format";

/** Turns a name such as `payment_method` or `paymentMethod` into "Payment method". */
export function plainLabel(name: string) {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  return readableName(spaced.toLowerCase()).replace(/\bid(s?)\b/gi, "ID$1") || '""';
}

/** Labels an argument by the thing that it stands for, so `order_id` is "Order", unless a sibling has that label. */
export function argumentLabel(name: string, siblings: string[]) {
  const short = plainLabel(name).replace(/ ID(s?)$/, "$1");
  const isTaken = siblings.some((it) => it !== name && plainLabel(it) === short);
  return isTaken ? plainLabel(name) : short;
}

/** A value that is shown as money is no longer in cents, so its label must not say so. */
export const moneyLabel = (label: string) => label.replace(/(^| )(in )?cents$/i, "") || "Amount";
