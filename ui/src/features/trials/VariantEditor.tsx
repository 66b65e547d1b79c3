import { Check, Undo2 } from "lucide-react";
import { useState } from "react";
import { backend } from "../../backend/methods";
import type { Variant } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Button, IconButton } from "../../kit/Button";
import { ErrorCallout } from "../../kit/Callout";
import { ProseField, Select } from "../../kit/Field";
import { Section } from "../../kit/Section";
import { readableName } from "../../kit/text/format";
import { ModelPicker } from "../models/ModelPicker";
import { REHEARSAL } from "../models/RehearsalBadge";
import { changesOf } from "./variant";

type Props = {
  title: string;
  variant: Variant;
  base: Variant;
  /** This tool's description is shown first. */
  firstTool?: string;
  onChange: (variant: Variant) => void;
};

export function VariantEditor({ title, variant, base, firstTool, onChange }: Props) {
  const tools = Object.keys(variant.descriptions);
  const [tool, setTool] = useState(tools.find((it) => it === firstTool) ?? tools[0]);
  const [applied, setApplied] = useState<Variant | null>(null);
  const { run, busy, error } = useAction();
  const changes = changesOf(variant, base);
  const isChanged = changes.length > 0;
  const agent = readableName(variant.agent);
  const apply = () => isChanged && run(() => backend.applyVariant(variant).then(() => setApplied(variant)));

  return (
    <Section
      title={title}
      actions={
        <ModelPicker
          agent={{ name: variant.agent, ...(variant.model ?? REHEARSAL) }}
          onPick={(provider, model) => onChange({ ...variant, model: { provider, model } })}
        />
      }
    >
      <div className="variant-texts">
        <ProseField
          label="Instructions"
          rows={4}
          value={variant.instructions ?? ""}
          onChange={(event) => onChange({ ...variant, instructions: event.target.value })}
        />
        {tool !== undefined && (
          <div className="variant-tool">
            <ProseField
              label="Tool description"
              rows={2}
              value={variant.descriptions[tool]}
              onChange={(event) =>
                onChange({ ...variant, descriptions: { ...variant.descriptions, [tool]: event.target.value } })
              }
            />
            <Select aria-label="Tool" value={tool} onChange={(event) => setTool(event.target.value)}>
              {tools.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </Select>
          </div>
        )}
      </div>
      <ErrorCallout error={error} />
      <footer className="row wrapping">
        <span className="variant-changes muted" role="status">
          {isChanged ? `Changed: ${changes.join(", ")}` : applied === variant ? `Applied to ${agent}` : "No changes"}
        </span>
        {isChanged && <IconButton label="Undo the changes" icon={Undo2} onClick={() => onChange(base)} />}
        <Button className="push" icon={Check} busy={busy} aria-disabled={!isChanged} onClick={apply}>
          Apply to the agent
        </Button>
      </footer>
    </Section>
  );
}
