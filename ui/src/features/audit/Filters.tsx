import type { ChangeEvent } from "react";
import { DayField, SelectField, TextField } from "../../kit/Field";
import { KINDS } from "./kinds";
import type { Search } from "./search";

type Props = { search: Search; tools: string[]; onChange: (search: Search) => void };

export function Filters({ search, tools, onChange }: Props) {
  const control = (name: keyof Search) => ({
    value: search[name],
    onChange: (event: ChangeEvent<{ value: string }>) => onChange({ ...search, [name]: event.target.value }),
  });

  return (
    <search className="audit-filters">
      <TextField label="Search" placeholder="Value, person or hash" {...control("text")} />
      <SelectField label="Tool" {...control("tool")}>
        <option value="">All tools</option>
        {tools.map((tool) => (
          <option key={tool}>{tool}</option>
        ))}
      </SelectField>
      <SelectField label="Kind" {...control("kind")}>
        <option value="">All kinds</option>
        {Object.entries(KINDS).map(([kind, { word }]) => (
          <option key={kind} value={kind}>
            {word}
          </option>
        ))}
      </SelectField>
      <DayField label="From" day={search.firstDay} onChange={(day) => onChange({ ...search, firstDay: day ?? "" })} />
      <DayField label="To" day={search.lastDay} onChange={(day) => onChange({ ...search, lastDay: day ?? "" })} />
    </search>
  );
}
