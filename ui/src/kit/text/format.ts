import type { Spend, Usage } from "../../backend/types";

/** The playground is the built-in agent that has every tool, so that a person can try them by hand. */
export const PLAYGROUND = "(playground)";

/** Turns a name such as `refund_desk` into "Refund desk". */
export function readableName(name: string) {
  if (name === PLAYGROUND) return "Playground";
  const words = name.replace(/[_-]+/g, " ").trim() || name;
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export const count = (number: number) => number.toLocaleString("en-US");

export const plural = (number: number, one: string, many = `${one}s`) =>
  `${count(number)} ${number === 1 ? one : many}`;

export const cents = (amount: number) => (amount / 100).toLocaleString("en-US", { style: "currency", currency: "USD" });

/** A small cost is never rounded to zero. */
export function cost(usd: number | null) {
  if (usd === null) return "cost unknown";
  if (usd > 0 && usd < 0.0001) return "under $0.0001";
  return `$${usd.toFixed(usd > 0 && usd < 1 ? 4 : 2)}`;
}

export function tokens(usage: Usage | null) {
  if (!usage) return "tokens unknown";
  const part = (number: number, kind: string) => (number > 0 ? ` (${count(number)} ${kind})` : "");
  const input = `${count(usage.input_tokens)} in${part(usage.cached_tokens, "cached")}`;
  return `${input} · ${count(usage.output_tokens)} out${part(usage.reasoning_tokens, "reasoning")}`;
}

/** Describes a session's tokens and cost. Returns null until a real model has replied. */
export function sessionSpend({ usage, usd, replies, unpriced }: Spend) {
  if (replies === 0) return null;
  const total = usage.input_tokens + usage.output_tokens;
  const used = total > 0 ? plural(total, "token") : "tokens unknown";
  if (unpriced === replies) return `${used} · ${cost(null)}`;
  const rest = unpriced > 0 ? ` + ${plural(unpriced, "reply", "replies")} of unknown cost` : "";
  return `${used} · ${cost(usd)}${rest}`;
}

export function duration(ms: number) {
  if (ms < 1000) return `${ms} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  if (ms < 3_600_000) return `${Math.round(ms / 60_000)} min`;
  return `${(ms / 3_600_000).toFixed(1)} h`;
}

export const exactMoment = (at: number) =>
  new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

export const moment = (at: number) =>
  new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const day = (at: number) => new Date(at).toLocaleDateString(undefined, { dateStyle: "medium" });

export const megabytes = (bytes: number) => `${count(Math.round(bytes / 1e6))} MB`;

export const listed = (words: Iterable<string>) => new Intl.ListFormat("en").format(words);

/** Cuts a text after `length` characters, and marks the cut. */
export const shortened = (text: string, length: number) => (text.length > length ? `${text.slice(0, length)}…` : text);
