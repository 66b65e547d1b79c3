import type { Spend } from "../../backend/types";
import { cost } from "./format";

/** Rounding never gives 100% unless the part is the whole, nor 0% unless the part is zero. */
export function percent(part: number, whole: number) {
  if (whole === 0) return null;
  const rounded = Math.round((part / whole) * 100);
  const lowest = part > 0 ? 1 : 0;
  const highest = part < whole ? 99 : 100;
  return `${Math.min(highest, Math.max(lowest, rounded))}%`;
}

/** Returns null if no real model replied. A sum that lacks the price of some replies is marked as a lower bound. */
export function spent({ usd, replies, unpriced }: Spend) {
  if (replies === 0) return null;
  if (unpriced === replies) return "Unknown";
  return unpriced > 0 ? `${cost(usd)}+` : cost(usd);
}
