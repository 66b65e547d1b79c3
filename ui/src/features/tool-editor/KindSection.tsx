import { type ReactNode, useRef } from "react";
import { optionsOf, Select } from "../../kit/Field";
import { Section } from "../../kit/Section";
import type { Editing } from "../config/useEditor";

type Props<Draft> = Editing<Draft> & {
  title: string;
  /**
   * Each kind has its own keys. `blank` gives their first values, and `off` their values while the other kind is
   * chosen.
   */
  kinds: Record<"url" | "command", { label: string; blank: Partial<Draft>; off: Partial<Draft> }>;
  children: ReactNode;
};

/** Switches an entry between a URL and a command. What was typed for one kind comes back when it is chosen again. */
export function KindSection<Draft extends { command: unknown }>({
  title,
  kinds,
  draft,
  change,
  children,
}: Props<Draft>) {
  const otherKindDraft = useRef<Partial<Draft> | null>(null);
  const kind = draft.command ? "command" : "url";

  function switchKind() {
    const { off } = kinds[kind];
    change({ ...off, ...(otherKindDraft.current ?? kinds[kind === "url" ? "command" : "url"].blank) });
    otherKindDraft.current = Object.fromEntries(Object.entries(draft).filter(([key]) => key in off)) as Partial<Draft>;
  }

  const choice = (
    <Select aria-label="Kind" value={kind} onChange={switchKind}>
      {optionsOf({ url: kinds.url.label, command: kinds.command.label })}
    </Select>
  );
  return (
    <Section title={title} actions={choice}>
      {children}
    </Section>
  );
}
