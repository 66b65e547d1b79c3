import type { ContextView } from "../backend/types";

export type Sizes = Pick<ContextView, "window" | "used" | "summarizes_at">;

/** In percent of the window, or null while that is unknown. Something is never shown as nothing. */
export function fullness({ window, used, summarizes_at }: Sizes) {
  if (!window) return null;
  const percent = (tokens: number) => Math.max(Math.round((tokens / window) * 100), Math.sign(tokens));
  const limit = summarizes_at ?? window;
  return { used: percent(used), threshold: percent(limit), isOver: used > limit };
}
