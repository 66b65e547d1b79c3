import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";
import "./tabs.css";

type Props<Name> = {
  label: string;
  panels: Partial<Record<Name & string, ReactNode>>;
  current: Name;
  onChange: (name: Name) => void;
};

export function Tabs<Name extends string>({ label, panels, current, onChange }: Props<Name>) {
  return (
    <Radix.Root value={current} onValueChange={(name) => onChange(name as Name)}>
      <Radix.List className="tabs" aria-label={label}>
        {Object.keys(panels).map((name) => (
          <Radix.Trigger key={name} value={name}>
            {name}
          </Radix.Trigger>
        ))}
      </Radix.List>
      <Radix.Content key={current} className="tab-panel stack" value={current}>
        {panels[current]}
      </Radix.Content>
    </Radix.Root>
  );
}
