// An amount is one argument, in cents or in the currency's main unit. People always type and read the main unit.
import type { AmountEntry } from "../../backend/types";
import { readPath } from "./path";

/** `argument` is CEL. The currency is null if it differs from call to call, or is not set. */
export type Unit = { argument: string; inCents: boolean; currency: string | null };

const CENTS = " / 100";

export const isCurrencyCode = (text: string) => /^[A-Z]{3}$/.test(text);

export function hasCents(currency: string) {
  if (!isCurrencyCode(currency.toUpperCase())) return true;
  return new Intl.NumberFormat("en-US", { style: "currency", currency }).resolvedOptions().maximumFractionDigits !== 0;
}

/** Where the currency differs from call to call, it says how many cents make its main unit. Yen have none. */
export function writeAmount(argument: string, inCents: boolean, currency: string | null): AmountEntry {
  if (inCents && currency !== null && !isCurrencyCode(currency))
    return { value: argument, currency, in_minor_units: true };
  return { value: inCents ? argument + CENTS : argument, currency };
}

/** Returns null if there is no amount, or if it is worked out in a way that the builder does not know. */
export function unitOf(amount: AmountEntry | null): Unit | null {
  if (!amount) return null;
  const isDivided = amount.value.endsWith(CENTS);
  const inCents = isDivided || amount.in_minor_units === true;
  const argument = isDivided ? amount.value.slice(0, -CENTS.length) : amount.value;
  if (!readPath(argument)) return null;
  return { argument, inCents, currency: isCurrencyCode(amount.currency ?? "") ? amount.currency : null };
}

export function withCurrency(amount: AmountEntry, currency: string | null): AmountEntry {
  const unit = unitOf(amount);
  return unit ? writeAmount(unit.argument, unit.inCents, currency) : { ...amount, currency };
}

/** Moves a number's decimal point to the right. Multiplying would make 1998.9999999999998 of 19.99. */
function shifted(number: string, places: number) {
  const [digits, exponent = "0"] = number.toLowerCase().split("e");
  return String(Number(`${digits}e${Number(exponent) + places}`));
}

export const toStored = (main: string, unit: Unit | null) => (unit?.inCents ? shifted(main, 2) : main);
export const toMain = (stored: string, unit: Unit | null) => (unit?.inCents ? shifted(stored, -2) : stored);

/** Writes a value of the amount's argument as money, such as "$20.00" for 2000 cents. */
export function asMoney(stored: string, unit: Unit) {
  const style = unit.currency
    ? ({ style: "currency", currency: unit.currency } as const)
    : { minimumFractionDigits: 2 };
  return Number(toMain(stored, unit)).toLocaleString("en-US", { ...style, maximumFractionDigits: 6 });
}
