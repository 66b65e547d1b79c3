import type { Outcome, Span } from "../../backend/types";

/** A field that is null matches every span. */
export type SpanFilter = { outcome: Outcome | null; tool: string | null };

export const ALL_SPANS: SpanFilter = { outcome: null, tool: null };

type Filtered = Pick<Span, "id" | "parent" | "kind" | "tool" | "outcome">;

/** Returns the spans that match, with their descendants and their ancestors. */
export function filterSpans<S extends Filtered>(spans: S[], { outcome, tool }: SpanFilter) {
  const inside = new Set<string | null>();
  for (const span of spans) {
    const matches = (outcome === null || span.outcome === outcome) && (tool === null || span.tool === tool);
    // A call inside a matching span must match by itself, because a delegate's calls have their own tools and outcomes.
    if (matches || (inside.has(span.parent) && span.kind !== "call")) inside.add(span.id);
  }
  const kept = new Set(inside);
  for (const span of spans.toReversed()) if (kept.has(span.id)) kept.add(span.parent);
  return spans.filter((span) => kept.has(span.id));
}
