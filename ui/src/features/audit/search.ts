import type { AuditFilter, AuditKind } from "../../backend/types";

/** These are the values of the filter's controls. The days are in a date field's format, and both are included. */
export type Search = { text: string; tool: string; kind: AuditKind | ""; firstDay: string; lastDay: string };

export const EVERYTHING: Search = { text: "", tool: "", kind: "", firstDay: "", lastDay: "" };

/** Returns local midnight. It counts in days, because a day does not always have 24 hours. */
function startOf(day: string, daysLater: number) {
  const date = new Date(`${day}T00:00`);
  const at = date.setDate(date.getDate() + daysLater);
  return Number.isNaN(at) ? null : at;
}

export const filterOf = ({ text, tool, kind, firstDay, lastDay }: Search): AuditFilter => ({
  text: text.trim() || null,
  tool: tool || null,
  kind: kind || null,
  from: startOf(firstDay, 0),
  until: startOf(lastDay, 1),
});

export const isFiltered = (filter: AuditFilter) => Object.values(filter).some((it) => it !== null);
