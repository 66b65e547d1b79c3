import { useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { backend } from "../../backend/methods";
import { readEntry } from "../../backend/queries";
import type { CheckEntry, ExampleCall, ToolEntry, ToolRow } from "../../backend/types";
import { Loaded } from "../../kit/Placeholder";
import { EditorFrame } from "../config/EditorFrame";
import { useEditor } from "../config/useEditor";
import { openTools } from "../navigation/navigation";
import { AmountSection } from "./AmountSection";
import { isCurrencyCode, unitOf } from "./amount";
import { ChecksSection } from "./ChecksSection";
import { ExampleBar } from "./ExampleBar";
import type { RulesEditing } from "./editing";
import { FactsPanel } from "./FactsPanel";
import { fieldsOf, parametersOf } from "./fields";
import { GateSection } from "./GateSection";
import { LimitsSection } from "./LimitsSection";
import { PastCalls } from "./PastCalls";
import { firstProblem, ifComplete, withoutKey } from "./problems";
import { ReviewerSection } from "./ReviewerSection";
import { saveRules } from "./saveRules";
import { TitleSection } from "./TitleSection";
import { useFacts, usePreview } from "./usePreview";
import "./rules.css";

type Start = { tool: ToolRow; server?: string; entry: ToolEntry; lookups: ToolRow[]; examples: ExampleCall[] };

async function readStart(name: string): Promise<Start> {
  const [catalog, entry, examples] = await Promise.all([
    backend.catalog(),
    readEntry("tool", name),
    backend.exampleCalls(name),
  ]);
  const tools = [...catalog.tools, ...catalog.servers.flatMap((it) => it.tools)];
  const tool = tools.find((it) => it.name === name);
  if (!tool) throw { code: "not_found", message: `There is no tool ${name}. Its server may have stopped.` };
  return {
    tool,
    server: catalog.servers.find((it) => it.tools.includes(tool))?.name,
    // The gate of a built-in or MCP tool need not be in its entry.
    entry: { ...entry, approval: tool.approval },
    lookups: tools.filter((it) => it.can_supply_facts && it !== tool),
    examples,
  };
}

/** All is read once, so that neither a new call nor a change to the file moves what the person is working on. */
export function RulesPage({ tool }: { tool: string }) {
  const start = useQuery({ queryKey: ["rules", tool], queryFn: () => readStart(tool), gcTime: 0 });
  return <Loaded query={start}>{(data) => <RulesForm {...data} />}</Loaded>;
}

function RulesForm({ tool, server, entry, lookups, examples }: Start) {
  const start = { name: tool.name, draft: entry, isNew: false };
  const editor = useEditor("tool", start, (edits) => saveRules(tool, server, edits));
  const { draft, change } = editor;
  const [exampleAt, setExampleAt] = useState(0);
  const [openCheck, setOpenCheck] = useState<number | null>(null);
  const example = examples[exampleAt];

  const preview = usePreview(example?.call, draft);
  const { facts: answers, error: lookupError } = useFacts(example?.call, draft);
  const parameters = useMemo(() => parametersOf(tool.schema), [tool]);
  const fields = useMemo(() => {
    const wanted = answers.filter((it) => Object.hasOwn(draft.facts, it.name));
    return fieldsOf(parameters, example?.arguments ?? "{}", wanted);
  }, [parameters, example, answers, draft.facts]);

  const currency = fields.find((it) => it.id === draft.amount?.currency)?.values[0]?.toUpperCase() ?? "";
  const rules: RulesEditing = {
    tool,
    draft,
    change,
    parameters,
    fields,
    message: example?.message ?? "",
    unit: unitOf(draft.amount),
    currency: isCurrencyCode(currency) ? currency : null,
    resultOf: preview.resultOf,
  };

  function addCheck(check: CheckEntry) {
    setOpenCheck(draft.checks.length);
    change({ checks: [...draft.checks, check] });
  }

  const problem = firstProblem(draft);
  const error = problem ? { key: "", message: problem } : editor.error && withoutKey(editor.error);
  return (
    <EditorFrame
      title={`Rules of ${tool.name}`}
      noun="rules"
      editor={{ ...editor, error, save: () => ifComplete(draft, editor.save) }}
      above={<ExampleBar tool={tool.name} examples={examples} at={exampleAt} onPick={setExampleAt} {...preview} />}
      beside={<FactsPanel rules={rules} lookups={lookups} answers={answers} error={lookupError} onCheck={addCheck} />}
      onBack={openTools}
      onSaved={() => openTools()}
    >
      <GateSection rules={rules} />
      <AmountSection rules={rules} />
      <ChecksSection rules={rules} open={openCheck} onOpen={setOpenCheck} onAdd={addCheck} />
      <LimitsSection rules={rules} />
      <TitleSection rules={rules} />
      <ReviewerSection rules={rules} />
      <PastCalls tool={tool.name} draft={draft} />
    </EditorFrame>
  );
}
