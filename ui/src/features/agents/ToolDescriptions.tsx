import { X } from "lucide-react";
import type { AgentEntry } from "../../backend/types";
import { IconButton } from "../../kit/Button";
import { ProseField } from "../../kit/Field";
import { Section } from "../../kit/Section";
import type { Editing } from "../config/useEditor";

export function ToolDescriptions({ draft: { descriptions }, change }: Editing<AgentEntry>) {
  const entries = Object.entries(descriptions);
  if (entries.length === 0) return null;
  const remove = (tool: string) => change({ descriptions: Object.fromEntries(entries.filter(([it]) => it !== tool)) });
  return (
    <Section title="Its own tool descriptions" hint="This agent's model is told these, in place of the tools' own.">
      {entries.map(([tool, text]) => (
        <div key={tool} className="row">
          <ProseField
            label={`Description of ${tool}`}
            rows={2}
            value={text}
            onChange={(event) => change({ descriptions: { ...descriptions, [tool]: event.target.value } })}
          />
          <IconButton label={`Remove the description of ${tool}`} icon={X} onClick={() => remove(tool)} />
        </div>
      ))}
    </Section>
  );
}
