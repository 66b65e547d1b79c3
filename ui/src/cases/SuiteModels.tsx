import { Plus, X } from "lucide-react";
import { Popover } from "radix-ui";
import { useState } from "react";
import type { ModelChoice } from "../backend/types";
import { Button, IconButton } from "../kit/Button";
import ModelMenu from "../models/ModelMenu";
import { modelName } from "../trials/variant";
import "../models/model-picker.css";

const NOBODY = { name: "", provider: "", model: "" };

export function SuiteModels({
  models,
  onChange,
}: {
  models: ModelChoice[];
  onChange: (models: ModelChoice[]) => void;
}) {
  const [open, setOpen] = useState(false);
  const without = (model: ModelChoice) => models.filter((it) => modelName(it) !== modelName(model));
  return (
    <div className="suite-models row wrapping">
      <strong>Models</strong>
      {models.length === 0 && <span className="muted">Each agent's own</span>}
      {models.map((model) => (
        <span key={modelName(model)} className="suite-model">
          <span className="truncate">{modelName(model)}</span>
          <IconButton label={`Remove ${modelName(model)}`} icon={X} onClick={() => onChange(without(model))} />
        </span>
      ))}
      <Popover.Root open={open} onOpenChange={setOpen}>
        <Popover.Trigger asChild>
          <Button className="push" icon={Plus}>
            Add a model
          </Button>
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Content
            className="model-menu floating"
            aria-label="Models"
            align="end"
            sideOffset={6}
            collisionPadding={12}
          >
            <ModelMenu
              agent={NOBODY}
              onPick={(provider, model) => onChange([...without({ provider, model }), { provider, model }])}
              onDone={() => setOpen(false)}
            />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
    </div>
  );
}
