import { chatWith, openAgents } from "../app/navigation";
import type { AgentDraft, Overview } from "../backend/types";
import { EditorFrame, NameField, WithStart } from "../editor/EditorFrame";
import { NumberField } from "../editor/NumberField";
import { type Start, useEditor } from "../editor/useEditor";
import { ProseField } from "../kit/Field";
import { Section } from "../kit/Section";
import { isRehearsal, REHEARSAL } from "../rehearsal/RehearsalBadge";
import { readableName } from "../text/format";
import { Folders } from "./Folders";
import { ModelSection } from "./ModelSection";
import { ToolPicker } from "./ToolPicker";

const UNSET = {
  description: null,
  instructions: null,
  descriptions: {},
  delegates: [],
  handoffs: [],
  folders: [],
  check: [],
  output_schema: null,
  max_depth: null,
  max_steps: null,
  max_message_tokens: null,
  max_message_usd: null,
  max_output_tokens: null,
  context_window: null,
  summarize_at_percent: null,
  temperature: null,
  reasoning_effort: null,
  tool_choice: null,
  web_search: null,
  vision: null,
};

type Props = { name: string | null; tools?: string[]; overview: Overview };

export function AgentEditor({ name, tools = [], overview }: Props) {
  const usual = overview.agents.find((it) => !isRehearsal(it));
  const blank: AgentDraft = {
    ...UNSET,
    provider: usual?.provider ?? REHEARSAL.provider,
    model: usual?.model ?? null,
    tools,
  };
  return (
    <WithStart kind="agent" name={name} blank={blank}>
      {(start) => <AgentForm start={start} />}
    </WithStart>
  );
}

function AgentForm({ start }: { start: Start<"agent"> }) {
  const editor = useEditor("agent", start);
  const { name, fresh, draft, change } = editor;
  return (
    <EditorFrame
      title={fresh ? "New agent" : readableName(name)}
      editor={editor}
      onBack={openAgents}
      onSaved={() => (fresh ? chatWith(name) : openAgents())}
    >
      <Section title="What it does">
        <NameField editor={editor} example="support" />
        <ProseField
          label="Instructions"
          rows={5}
          placeholder="You are the support desk. Look an order up before you refund it."
          value={draft.instructions ?? ""}
          onChange={(event) => change({ instructions: event.target.value || null })}
        />
      </Section>
      <ToolPicker chosen={draft.tools} onChange={(tools) => change({ tools })} />
      {(draft.tools.includes("read_document") || draft.folders.length > 0) && (
        <Folders folders={draft.folders} onChange={(folders) => change({ folders })} />
      )}
      <ModelSection {...editor} />
      <Section
        title="Limits for one message"
        hint="They are checked before each request, so the reply that crosses one is still whole."
      >
        <div className="fields">
          <NumberField
            label="Model requests"
            unset="10"
            value={draft.max_steps}
            onChange={(max_steps) => change({ max_steps })}
          />
          <NumberField
            label="Tokens"
            unset="No limit"
            value={draft.max_message_tokens}
            onChange={(max_message_tokens) => change({ max_message_tokens })}
          />
          <NumberField
            label="Cost in US dollars"
            unset="No limit"
            decimal
            value={draft.max_message_usd}
            onChange={(max_message_usd) => change({ max_message_usd })}
          />
        </div>
      </Section>
    </EditorFrame>
  );
}
