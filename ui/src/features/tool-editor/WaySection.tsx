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
  ways: Record<"url" | "command", { label: string; blank: Partial<Draft>; off: Partial<Draft> }>;
  children: ReactNode;
};

/** Switches an entry between a URL and a command. What was typed for one kind comes back when it is chosen again. */
export function WaySection<Draft extends { command: unknown }>({ title, ways, draft, change, children }: Props<Draft>) {
  const putAside = useRef<Partial<Draft> | null>(null);
  const way = draft.command ? "command" : "url";

  function switchWay() {
    const { off } = ways[way];
    change({ ...off, ...(putAside.current ?? ways[way === "url" ? "command" : "url"].blank) });
    putAside.current = Object.fromEntries(Object.entries(draft).filter(([key]) => key in off)) as Partial<Draft>;
  }

  const choice = (
    <Select aria-label="Kind" value={way} onChange={switchWay}>
      {optionsOf({ url: ways.url.label, command: ways.command.label })}
    </Select>
  );
  return (
    <Section title={title} actions={choice}>
      {children}
    </Section>
  );
}
