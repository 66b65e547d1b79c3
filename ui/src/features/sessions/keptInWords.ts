import { plural } from "../../kit/text/format";

type Kept = { audit_entries: number; memories: number; forks: { title: string }[] };

const MAX_NAMED = 3;

/** Returns a sentence for each kind of data that stays after a chat is deleted. */
export function keptInWords({ audit_entries, memories, forks }: Kept) {
  const names = forks.slice(0, MAX_NAMED).map(({ title }) => `“${title}”`);
  if (forks.length > MAX_NAMED) names.push(`${forks.length - MAX_NAMED} more`);
  return [
    audit_entries > 0 && `${plural(audit_entries, "entry", "entries")} in the audit log, with arguments and results.`,
    audit_entries > 0 && "The ledger's row for each gated call that ran, with the facts that were looked up for it.",
    memories > 0 && `${plural(memories, "memory", "memories")}, which you can delete in Memory.`,
    forks.length > 0 && `${plural(forks.length, "fork")}, with any copied messages: ${names.join(", ")}.`,
  ].filter((line) => line !== false);
}
