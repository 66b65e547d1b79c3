// An amount is one argument, in cents or in the currency's main unit. People always type and read the main unit.
import type { AmountEntry } from "../../backend/types";
import { readPath, writePresence } from "./path";

export type Unit = {
  /** This is CEL. */
  argument: string;
  /** This expression stands in for the argument in a call that leaves it out. */
  fallback?: string;
  inCents: boolean;
  /** This is null if the currency differs from call to call, or is not set. */
  currency: string | null;
  /** This expression gives the currency, if that differs from call to call. */
  currencyOfCall?: string;
};

const CENTS = " / 100";

export const isCurrencyCode = (text: string) => /^[A-Z]{3}$/.test(text);

export function hasCents(currency: string) {
  if (!isCurrencyCode(currency.toUpperCase())) return true;
  return new Intl.NumberFormat("en-US", { style: "currency", currency }).resolvedOptions().maximumFractionDigits !== 0;
}

/** Where the currency differs from call to call, it says how many cents make its main unit. Yen have none. */
export function writeAmount(worth: string, inCents: boolean, currency: string | null): AmountEntry {
  if (inCents && currency !== null && !isCurrencyCode(currency))
    return { value: worth, currency, in_minor_units: true };
  return { value: inCents ? worth + CENTS : worth, currency };
}

/** Writes the expression that the amount, the threshold and the limits all read. */
export function writeWorth({ argument, fallback }: Pick<Unit, "argument" | "fallback">) {
  const name = readPath(argument)?.steps[0];
  return fallback && typeof name === "string" ? `(${writePresence(name)} ? ${argument} : ${fallback})` : argument;
}

/** In `(a ? b : c) + (d)` the first bracket closes early, so what follows the colon is not one fallback. */
function closesEarly(cel: string) {
  let depth = 0;
  return [...cel].some((it) => {
    depth += Number(it === "(") - Number(it === ")");
    return depth < 0;
  });
}

function readWorth(cel: string) {
  if (readPath(cel)) return { argument: cel };
  const [, argument = "", fallback = ""] = /^\(.+? \? (.+?) : (.+)\)$/.exec(cel) ?? [];
  return fallback && !closesEarly(fallback) && writeWorth({ argument, fallback }) === cel
    ? { argument, fallback }
    : null;
}

/** Returns null if there is no amount, or if it is worked out in a way that the builder does not know. */
export function unitOf(amount: AmountEntry | null): Unit | null {
  if (!amount) return null;
  const isDivided = amount.value.endsWith(CENTS);
  const worth = readWorth(isDivided ? amount.value.slice(0, -CENTS.length) : amount.value);
  const currency = amount.currency ?? "";
  return (
    worth && {
      ...worth,
      inCents: isDivided || amount.in_minor_units === true,
      currency: isCurrencyCode(currency) ? currency : null,
      currencyOfCall: /\b(args|facts)\b/.test(currency) ? currency : undefined,
    }
  );
}

/** Whether a limit's sum adds up the amount, with or without its fallback. */
export const sumsAmount = (sum: string | null, unit: Unit | null) =>
  unit !== null && (sum === unit.argument || sum === writeWorth(unit));

export function withCurrency(amount: AmountEntry, currency: string | null): AmountEntry {
  const unit = unitOf(amount);
  return unit ? writeAmount(writeWorth(unit), unit.inCents, currency) : { ...amount, currency };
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
