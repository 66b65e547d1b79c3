import type { Spend } from "../../backend/types";
import { cost } from "./format";

/** Only all is 100%, and only none is 0%. */
export function percent(part: number, whole: number) {
  if (whole === 0) return null;
  const rounded = Math.round((part / whole) * 100);
  return `${Math.min(part < whole ? 99 : 100, Math.max(part > 0 ? 1 : 0, rounded))}%`;
}

/** Null if no real model replied. A sum that lacks some replies is marked as a lower bound. */
export function spent({ usd, replies, unpriced }: Spend) {
  if (replies === 0) return null;
  if (unpriced === replies) return "Unknown";
  return unpriced > 0 ? `${cost(usd)}+` : cost(usd);
}
