import { useOverview } from "../../backend/queries";
import type { AgentEntry, Effort, ToolChoice } from "../../backend/types";
import { Option, optionsOf, SelectField } from "../../kit/Field";
import { NumberField } from "../../kit/NumberField";
import { Section } from "../../kit/Section";
import type { Editing } from "../config/useEditor";
import { ModelPicker } from "../models/ModelPicker";
import { isRehearsal, REHEARSAL } from "../models/RehearsalBadge";
import { NeedsModel } from "./NeedsModel";
import { ToolCallingCheck } from "./ToolCallingCheck";

const EFFORTS: Record<Effort, string> = {
  none: "None",
  minimal: "Minimal",
  low: "Low",
  medium: "Medium",
  high: "High",
  xhigh: "Extra high",
  max: "Maximum",
};

const TOOL_CHOICES: Record<ToolChoice, string> = {
  auto: "Model decides",
  required: "Must call one",
  none: "Never call",
};

export function ModelSection({ name, draft, change }: Editing<AgentEntry> & { name: string }) {
  const agent = { name, provider: draft.provider, model: draft.model ?? REHEARSAL.model };
  const canSearchWeb = useOverview().data?.providers.find((it) => it.name === draft.provider)?.can_search_web;
  return (
    <Section
      title="Model"
      actions={<ModelPicker agent={agent} onPick={(provider, model) => change({ provider, model })} />}
    >
      {isRehearsal(draft) ? (
        <NeedsModel />
      ) : (
        <>
          <div className="fields">
            <NumberField
              label="Temperature"
              unset="Default"
              decimal
              value={draft.temperature}
              onChange={(temperature) => change({ temperature })}
            />
            <NumberField
              label="Output limit"
              unset="Default, in tokens"
              value={draft.max_output_tokens}
              onChange={(max_output_tokens) => change({ max_output_tokens })}
            />
            <NumberField
              label="Context window"
              unset="Default, in tokens"
              value={draft.context_window}
              onChange={(context_window) => change({ context_window })}
            />
          </div>
          <div className="fields">
            <SelectField
              label="Reasoning effort"
              value={draft.reasoning_effort ?? ""}
              onChange={(event) => change({ reasoning_effort: (event.target.value as Effort) || null })}
            >
              {optionsOf({ "": "Default", ...EFFORTS })}
            </SelectField>
            <SelectField
              label="Tool choice"
              value={draft.tool_choice ?? ""}
              onChange={(event) => change({ tool_choice: (event.target.value as ToolChoice) || null })}
            >
              {optionsOf({ "": "Default", ...TOOL_CHOICES })}
            </SelectField>
            <NumberField
              label="Summarize at"
              unset="80, in % of the window"
              range={[10, 100]}
              value={draft.summarize_at_percent}
              onChange={(summarize_at_percent) => change({ summarize_at_percent })}
            />
          </div>
          <Option
            label="This model can see"
            hint="It is sent the pictures in tools' results."
            checked={!!draft.vision}
            onChange={(event) => change({ vision: event.target.checked || null })}
          />
          {(canSearchWeb || draft.web_search) && (
            <Option
              label="Let the provider search the web"
              hint="Its searches do not pass the gate."
              checked={!!draft.web_search}
              onChange={(event) => change({ web_search: event.target.checked || null })}
            />
          )}
          <ToolCallingCheck key={`${agent.provider} ${agent.model}`} {...agent} />
        </>
      )}
    </Section>
  );
}
