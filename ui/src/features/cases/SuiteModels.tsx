import { Plus, X } from "lucide-react";
import type { ModelChoice } from "../../backend/types";
import { Button, IconButton } from "../../kit/Button";
import { ModelPopover } from "../models/ModelPopover";
import { modelName } from "../trials/variant";

const NOBODY = { name: "", provider: "", model: "" };

export function SuiteModels({
  models,
  onChange,
}: {
  models: ModelChoice[];
  onChange: (models: ModelChoice[]) => void;
}) {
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
      <ModelPopover
        agent={NOBODY}
        onPick={(provider, model) => onChange([...without({ provider, model }), { provider, model }])}
      >
        <Button className="push" icon={Plus}>
          Add a model
        </Button>
      </ModelPopover>
    </div>
  );
}
