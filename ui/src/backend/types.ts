// Generated from the tables of methods. Write it again with: scripts/generate-client

/**
 * The person who does something, and the front end through which they do it.
 */
export type Actor = { 
/**
 * The operating system's user.
 */
user: string, front_end: FrontEnd, };

/**
 * `[agents.NAME]`.
 */
export type AgentEntry = { provider: string, model: string | null, 
/**
 * What it is for, as the agents that can ask it or hand off to it are told.
 */
description: string | null, instructions: string | null, 
/**
 * Each is a tool, an MCP server, or one tool of a server by the name that it is offered under.
 */
tools: Array<string>, 
/**
 * By tool: what this agent's model is told of it, in place of the tool's own description.
 */
descriptions: { [key in string]: string }, delegates: Array<string>, handoffs: Array<string>, 
/**
 * What `read_document` and the file tools may reach.
 */
folders: Array<string>, 
/**
 * The program and arguments that `run_check` runs, in the first folder.
 */
check: Array<string>, 
/**
 * A JSON Schema, as text.
 */
output_schema: string | null, max_depth: number | null, max_steps: number | null, max_message_tokens: number | null, max_message_usd: number | null, max_output_tokens: number | null, context_window: number | null, 
/**
 * The percentage of the window at which the conversation is summarized.
 */
summarize_at_percent: number | null, temperature: number | null, reasoning_effort: Effort | null, tool_choice: ToolChoice | null, web_search: boolean | null, 
/**
 * Its model can see, and is sent the pictures in tools' results.
 */
vision: boolean | null, };

export type AgentInfo = { name: string, provider: string, model: string, options: ModelOptions, limits: Limits, 
/**
 * Without those of its MCP servers.
 */
tools: Array<ToolInfo>, 
/**
 * The MCP servers that it has tools of.
 */
servers: Array<string>, description: string, delegates: Array<string>, handoffs: Array<string>, 
/**
 * It or an agent of its team has `read_document`.
 */
takes_files: boolean, 
/**
 * It has the refund desk's own tools, so scenes can be played on it.
 */
plays_scenes: boolean, };

export type AgentMemory = { agent: string, memories: number, documents: number, is_in_config: boolean, 
/**
 * It has the tool.
 */
can_remember: boolean, can_recall: boolean, };

/**
 * An answer that meets its agent's `output_schema`.
 */
export type AnswerView = { 
/**
 * Indented.
 */
json: string, 
/**
 * A row for each item of a list, or else one. No cell is a formula to a spreadsheet.
 */
csv: string, value: FieldValue, 
/**
 * Set if it is a list, or holds nothing but one. Any other is best shown as a form.
 */
table: Table | null, };

/**
 * What went wrong, as a code to act on and a sentence to show.
 */
export type ApiError = { code: ErrorCode, message: string, };

/**
 * The value of `approval`: when a person is asked about a call.
 */
export type ApprovalMode = "always" | "never" | { when: string, };

/**
 * Why a person is asked. All but the first two are shown as flags.
 */
export type AskReason = { "type": "always" } | { "type": "rule", rule: string, } | { "type": "rule_failed", rule: string, why: string, 
/**
 * It may have been meant to forbid this call.
 */
is_deny: boolean, } | { "type": "changed_since_lifted" } | { "type": "duplicate", of: Duplicate | null, } | { "type": "ungrounded" } | { "type": "tool_changed", changes: Array<string>, } | { "type": "file_changed" } | { "type": "precheck_changed", fields: Array<string>, changes: Array<string>, };

/**
 * A file for an agent to read, on its way into a session.
 */
export type Attachment = { name: string, base64: string, };

export type AuditCheck = { ok: boolean, 
/**
 * How many entries hold, from the first on.
 */
entries: number, 
/**
 * The hash of the last of them.
 */
newest_hash: string | null, 
/**
 * What is wrong, in a sentence.
 */
problem: string | null, };

/**
 * A decision, a step of a gated run, or a change to a gate. It outlives its session.
 */
export type AuditEntry = { at: number, 
/**
 * A change to a gate has neither a session nor a call.
 */
session: SessionId | null, call: CallId | null, tool: string, 
/**
 * The agent that asked, after those that gave it its task.
 */
agents: Array<string>, 
/**
 * JSON text, as the model wrote it.
 */
arguments: string, 
/**
 * What a person put in its place, which is then what runs.
 */
edited_arguments: string | null, fact: AuditFact, };

export type AuditFact = { "type": "decided", decision: Decision, by: Actor, 
/**
 * The call had started before, and its outcome was unknown.
 */
in_doubt: boolean, 
/**
 * Why the person was asked, and what the precheck had told them.
 */
reasons: Array<AskReason>, precheck: string | null, 
/**
 * Older entries lack it, and have only the next two.
 */
flags: Array<Flag>, ungrounded: Array<string>, duplicate_of: CallId | null, } | { "type": "refused", message: string, } | { "type": "started", target: string, warrant: Warrant, } | { "type": "finished", ending: Ending, result: string, 
/**
 * It failed, and nothing proves that it had not done its work by then.
 */
may_have_acted: boolean, } | { "type": "cancelled", cause: StopCause, flags: Array<Flag>, } | { "type": "policy_changed", before: string | null, after: string, 
/**
 * `None` for a change that was made in the file.
 */
by: Actor | null, };

/**
 * Which audit entries to read. What is unset lets all through.
 */
export type AuditFilter = { 
/**
 * Found in any value of an entry, whatever its letter case.
 */
text: string | null, tool: string | null, kind: AuditKind | null, from: number | null, 
/**
 * Not included.
 */
until: number | null, };

export type AuditFormat = "jsonl" | "csv";

export type AuditKind = "approved" | "edited" | "rejected" | "confirmed" | "moved_on" | "sent_again" | "refused" | "started" | "executed" | "failed" | "unknown" | "cancelled" | "policy_changed";

export type AuditPage = { 
/**
 * Newest first.
 */
rows: Array<AuditRow>, has_more: boolean, 
/**
 * Of the whole log, whatever the filter.
 */
newest_hash: string | null, tools: Array<string>, };

export type AuditRow = { 
/**
 * From 1.
 */
number: number, hash: string, 
/**
 * The entry's exact text, which the hash covers.
 */
text: string, 
/**
 * Both are `None` if the text is damaged. Such a row passes each filter.
 */
entry: AuditEntry | null, kind: AuditKind | null, };

/**
 * Whom a request went to. Provider state goes back only to an equal author.
 */
export type Author = { provider: string, format: Format, model: string, };

export type Backup = { path: string, made_at: number, 
/**
 * Of the Countersign that made it.
 */
version: string, sessions: number, files: number, bytes: number, 
/**
 * What the home held that a backup cannot, such as links.
 */
left_out: Array<string>, };

export type BasicAuth = { user: Setting, password: Setting, };

export type BodyKind = "json" | "form" | "none";

/**
 * All that is known of one call.
 */
export type CallDetail = { call: CallView, 
/**
 * What happened in order, then what is still ahead.
 */
stages: Array<Stage>, 
/**
 * The schema that it was held against, not today's.
 */
schema: JsonValue | null, 
/**
 * The tool's whole answer, of up to 8 MiB, where the model was told only part.
 */
whole_result: string | null, images: Array<Image>, };

/**
 * Countersign's own name for a call, whatever the provider called it.
 */
export type CallId = string;

/**
 * A call on either side, or on both.
 */
export type CallPair = { recorded: TriedCall | null, replayed: TriedCall | null, 
/**
 * False also where only one side has a `fault`.
 */
same: boolean, 
/**
 * Pointers to the arguments that differ. A task and a plan are words, and are not compared.
 */
differing: Array<string>, };

export type CallPattern = { tool: string, 
/**
 * A JSON object as text. A call matches if it has these arguments, whatever others it has.
 */
arguments: string | null, };

export type CallView = { id: CallId, session: SessionId, turn: number, caller: Caller, 
/**
 * The agent that asked, after those that gave it its task.
 */
agents: Array<string>, 
/**
 * As the model wrote it. It is empty if the provider refused the call without naming it.
 */
tool: string, 
/**
 * The raw text, as the model wrote it.
 */
arguments: string, 
/**
 * The arguments as they would run, or `None` if they are no JSON object.
 */
fields: Array<Field> | null, 
/**
 * Set if a person changed them. `fields` then has the edit.
 */
edit: EditView | null, 
/**
 * Where its values appear, as of when a person was last asked. A value with no entry is not checked.
 */
origins: Array<Origin>, 
/**
 * While it waits, those that it has now. Afterwards, those that it had when it was decided.
 */
flags: Array<Flag>, 
/**
 * The latest result of its precheck.
 */
precheck: PrecheckView | null, 
/**
 * While it waits, the call that it repeats now. Afterwards, the one that it repeated when it was decided.
 */
duplicate_of: CallId | null, 
/**
 * What let it start, if it has.
 */
warrant: Warrant | null, outcome: Outcome, 
/**
 * Set while a person must act.
 */
question: Question | null, 
/**
 * What the model is told. It is empty until there is something to tell.
 */
detail: string, card: ToolCard | null, refusal: Refusal | null, decided: Decided | null, 
/**
 * How many pictures its result has. `CallDetail` holds them.
 */
images: number, 
/**
 * How long its last run took.
 */
duration_ms: number | null, 
/**
 * The work that an `ask_…` has started.
 */
delegate: RunView | null, };

/**
 * Who asked for a call.
 */
export type Caller = { "type": "model", request: number, } | { "type": "person", by: Actor, };

/**
 * A test of an agent.
 */
export type Case = { agent: string, 
/**
 * The user's, each sent when the one before is answered.
 */
messages: Array<string>, 
/**
 * How many unknown or invalid calls a run may make. Unset, any number.
 */
max_invalid_calls: number | null, must: Array<CallPattern>, must_not: Array<CallPattern>, 
/**
 * What stands in for the tools.
 */
results: Array<CaseResult>, };

/**
 * A file in the home's folder `cases`.
 */
export type CaseFile = { name: string, path: string, case: Case | null, 
/**
 * Why it cannot be read.
 */
error: ApiError | null, };

export type CaseResult = { tool: string, 
/**
 * As in a pattern.
 */
arguments: string | null, result: string, failed: boolean, 
/**
 * The next message follows at once, as when it cancelled this call.
 */
ends_turn: boolean, };

export type CaseRun = { case: string, 
/**
 * `provider/model`.
 */
model: string, 
/**
 * From 1.
 */
repeat: number, 
/**
 * A sentence each. With none, and no error, it has passed.
 */
failures: Array<string>, 
/**
 * The model could not be asked, so the run says nothing of the agent. It counts as not passed.
 */
error: string | null, calls: Array<TriedCall>, duration_ms: number, spend: Spend, };

/**
 * Every tool. Reading it starts no server.
 */
export type Catalog = { tools: Array<ToolRow>, servers: Array<ServerRow>, };

export type Check = "known_tool" | "whole_json" | "schema" | "deny" | "precheck";

/**
 * From here on the model is sent this summary, in place of what it covers. Nothing is deleted.
 */
export type CheckpointView = { seq: number, at: number, summary: string, 
/**
 * It covers the messages and steps up to this event. A turn's `seq` and a step's `request` compare with it.
 */
through: number, 
/**
 * It is one part of a long history, and the next checkpoint takes it in.
 */
is_partial: boolean, 
/**
 * It reached the output limit, so its end may be missing.
 */
is_cut_short: boolean, corrected_by: Actor | null, };

/**
 * A provider answered, and accepted its key.
 */
export type Connection = { models: Array<ModelInfo>, 
/**
 * Set if the refund desk was rehearsing, and now uses this model.
 */
desk: ModelSwitch | null, };

export type ContextKind = "instructions" | "tools" | "summary" | "ledger" | "plan" | "memory" | "messages";

export type ContextPart = { kind: ContextKind, 
/**
 * An estimate, so the parts need not add up to `used`.
 */
tokens: number, text: string, };

/**
 * What the model is sent next. Sizes are in tokens.
 */
export type ContextView = { 
/**
 * `None` until it is set, listed by the provider, or learnt from an overflow.
 */
context_window: number | null, 
/**
 * The provider's last count, plus an estimate of what is new.
 */
used: number, summarizes_at: number | null, 
/**
 * One of each kind. One that is not sent has no text.
 */
parts: Array<ContextPart>, 
/**
 * The checkpoint that holds now, which alone can be corrected.
 */
checkpoint: number | null, can_summarize: boolean, 
/**
 * The newest of the conversation, from whichever turn. One with no steps has been dropped.
 */
plan: Plan | null, };

export type Decided = { decision: Decision, by: Actor, at: number, };

export type Decision = { "type": "approve" } | { "type": "resend" } | { "type": "edit", arguments: string, } | { "type": "allow" } | { "type": "reject", reason: string | null, } | { "type": "confirm" };

/**
 * A tool as one wire format is told of it.
 */
export type Definition = { format: Format, 
/**
 * Indented JSON.
 */
text: string, };

export type DoctorReport = { 
/**
 * No finding is a fault.
 */
ok: boolean, version: string, home: string, logs: string, findings: Array<Finding>, };

export type DocumentRow = { id: number, name: string, 
/**
 * The file that it was read from, where that is known. A window is told only a file's name.
 */
path: string | null, at: number, passages: number, };

/**
 * A message on its way to an agent.
 */
export type Draft = { 
/**
 * `None` starts a session.
 */
session: SessionId | null, 
/**
 * `None` keeps the session's agent.
 */
agent: string | null, 
/**
 * With a script this may be empty, since the script brings its own words.
 */
text: string, 
/**
 * The field has the name that it has in stored events.
 */
script: Script | null, 
/**
 * For an agent that has `read_document`. Their names are added to the message.
 */
attachments?: Array<Attachment>, };

/**
 * An earlier call that asked for the same.
 */
export type Duplicate = { call: CallId, outcome: Outcome, level: Level, };

/**
 * An earlier call that asked for the same.
 */
export type DuplicateView = { call: CallId, session: SessionId, 
/**
 * `None` if its session has been deleted.
 */
title: string | null, at: number, outcome: Outcome, 
/**
 * It stands earlier in the same reply.
 */
same_reply: boolean, level: Level, };

/**
 * What a waiting call would meet with other arguments, or with its own as things are now.
 */
export type EditPreview = { 
/**
 * By its schema, `deny` or its precheck.
 */
refusal: Refusal | null, precheck: PrecheckView | null, flags: Array<Flag>, duplicate: DuplicateView | null, };

export type EditView = { 
/**
 * The person's JSON text.
 */
arguments: string, 
/**
 * What the model asked for.
 */
asked_fields: Array<Field>, };

export type Effort = "none" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max";

/**
 * The local model that search by meaning needs.
 */
export type EmbeddingModel = { name: string, 
/**
 * Where it would be downloaded from, and how much.
 */
host: string, bytes: number, state: EmbeddingModelState, };

export type EmbeddingModelState = { "type": "missing" } | { "type": "downloading", bytes: number, } | { "type": "ready" } | { "type": "failed", why: string, };

/**
 * How one run of a tool ended.
 */
export type Ending = "succeeded" | "failed" | "unknown";

/**
 * A tool, an MCP server or an agent.
 */
export type Entry = { "type": "tool", "entry": ToolEntry } | { "type": "server", "entry": ServerEntry } | { "type": "agent", "entry": AgentEntry };

/**
 * What is wrong with an entry that is being edited.
 */
export type EntryError = { 
/**
 * The draft's key, such as `parameters` or `http.url`. It is empty for the name or the whole.
 */
key: string, message: string, };

export type EntryKind = "tool" | "server" | "agent";

export type ErrorCode = "config" | "usage" | "not_found" | "conflict" | "storage" | "disk_full" | "data_lost" | "not_erased" | "keychain" | "missing_key" | "wrong_key" | "unreachable" | "broken_reply" | "rate_limited" | "quota" | "context_overflow" | "stale_reasoning" | "format_refused" | "provider" | "server" | "limit" | "repeating" | "interrupted";

export type Exported = { path: string, entries: number, };

/**
 * A value among a call's arguments. Numbers are text, since JavaScript would round large ones.
 */
export type Field = { 
/**
 * The key, or in a list the index.
 */
name: string, pointer: string, value: FieldValue, };

export type FieldValue = { "type": "string", "value": string } | { "type": "number", "value": string } | { "type": "boolean", "value": boolean } | { "type": "null" } | { "type": "array", "value": Array<Field> } | { "type": "object", "value": Array<Field> };

export type Figures = { 
/**
 * Only those that occurred. `no_call_decided` counts turns.
 */
outcomes: { [key in Outcome]?: number }, 
/**
 * Calls that failed validation, and those of them whose tool the model's next reply called validly.
 */
invalid: number, repaired: number, 
/**
 * Calls whose first answer from a person was yes, and no.
 */
approved: number, declined: number, 
/**
 * How long those waited for it.
 */
wait: Times | null, 
/**
 * Of the tools' runs.
 */
run_time: Times | null, 
/**
 * Of the replies of real models, summaries included.
 */
latency: Times | null, first_token: Times | null, spend: Spend, };

export type Finding = { subject: string, health: Health, detail: string, 
/**
 * What to do. Each fault has one.
 */
remedy: string | null, };

/**
 * Something about a call that a person should know before it runs. Each flag takes its call to a person.
 */
export type Flag = { kind: FlagKind, level: Level, 
/**
 * A JSON pointer to the argument that it is about. `None` if it is about the whole call.
 */
at: string | null, says: string, };

export type FlagKind = "ungrounded" | "untrusted" | "duplicate" | "changed" | "broken_rule";

/**
 * A wire format.
 */
export type Format = "openai-chat" | "openai-responses" | "anthropic" | "gemini";

export type Fragment = { text: string, is_match: boolean, };

export type FrontEnd = "window" | "command_line" | "library";

/**
 * From best to worst.
 */
export type Grounding = "found" | "only_untrusted" | "nowhere";

export type Health = "ok" | "note" | "fault";

export type HitKind = "title" | "message" | "reply" | "call" | "result";

export type HttpEntry = { 
/**
 * GET, POST, PUT, PATCH or DELETE.
 */
method: string, 
/**
 * `{name}` in its path or query takes that argument.
 */
url: string, bearer: Setting | null, bearer_env: string | null, basic: BasicAuth | null, headers: { [key in string]: Setting }, query: { [key in string]: Setting }, body: BodyKind | null, 
/**
 * By argument. One that is not listed goes in the query for GET and DELETE, unless it is in the URL, and
 * otherwise in the body, even if it is in the URL.
 */
send: { [key in string]: Placement }, };

/**
 * A picture in a tool's result: PNG, JPEG, GIF or WebP.
 */
export type Image = { mime: string, base64: string, };

export type Import = { "type": "mcp", text: string, } | { "type": "mcp_of", app: string, } | { "type": "openapi", text: string, base_url: string | null, } | { "type": "agent", text: string, };

export type ImportItem = { kind: EntryKind, 
/**
 * The name that it would get, and is chosen by.
 */
name: string, description: string, 
/**
 * The address that it calls, or the command that it runs.
 */
target: string, gated: boolean, 
/**
 * Why it cannot be chosen, such as that it is here already.
 */
skipped: string | null, };

export type ImportPreview = { items: Array<ImportItem>, notes: Array<string>, };

/**
 * What is behind a figure.
 */
export type InsightFilter = { from: number, 
/**
 * Not included.
 */
to: number, tool?: string, model?: string, outcome?: Outcome, parameter?: string, only?: InsightPart, };

export type InsightPart = "repaired" | "unrepaired" | "approved" | "declined" | "decided" | "runs" | "slow_replies" | "costly_replies";

/**
 * A call, or else a reply.
 */
export type InsightRow = { session: SessionId, title: string, turn: number, at: number, request: number, agent: string, model: string, call: CallId | null, tool: string | null, outcome: Outcome | null, 
/**
 * The start of its arguments, as a person left them.
 */
arguments: string, 
/**
 * Of a call's run, or of a reply.
 */
duration_ms: number | null, wait_ms: number | null, usd: number | null, };

export type InsightRows = { total: number, 
/**
 * Up to 200. Newest first, unless `only` says otherwise.
 */
rows: Array<InsightRow>, };

/**
 * The figures of a stretch of days. Forks' copies, replays and test runs are not in them.
 */
export type Insights = { all: Figures, 
/**
 * Most calls first, up to 100. A tool has no requests.
 */
tools: Array<[string, Figures]>, 
/**
 * Each is named `provider/model`.
 */
models: Array<[string, Figures]>, 
/**
 * One for each day that was asked for.
 */
days: Array<Figures>, 
/**
 * Most faults first, up to 100.
 */
parameters: Array<ParameterErrors>, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

/**
 * What deleting a session would leave.
 */
export type KeptAfterDelete = { audit_entries: number, 
/**
 * Those that were remembered in it.
 */
memories: number, 
/**
 * They hold copies of its earlier turns.
 */
forks: Array<SessionSummary>, };

/**
 * Where a provider's key is. The key itself never leaves the engine.
 */
export type KeyStatus = { "type": "environment", also_saved: boolean, } | { "type": "keychain" } | { "type": "missing" } | { "type": "no_keychain", reason: string, };

export type Level = "note" | "warning";

/**
 * What an agent may use for one message, with all of its team.
 */
export type Limits = { max_steps: number, 
/**
 * How many delegates deep a task may go.
 */
max_depth: number, 
/**
 * Input and output, summed over the replies.
 */
max_message_tokens: number | null, max_message_usd: number | null, };

/**
 * A session in the list of all.
 */
export type ListedSession = { 
/**
 * Its last turn failed, was interrupted or ran out of steps.
 */
is_unfinished: boolean, id: SessionId, title: string, agent: string, updated_at: number, 
/**
 * How many of its calls wait for a person.
 */
waiting: number, 
/**
 * The nearest session that it descends from and that is not deleted.
 */
forked_from: SessionId | null, };

/**
 * A memory, or a passage of a document.
 */
export type MemoryEntry = { id: number, text: string, at: number, source: MemorySource, 
/**
 * Of the session that it was remembered in, unless that is deleted.
 */
session_title: string | null, edited_by: Actor | null, };

export type MemoryOverview = { 
/**
 * Each agent of the config, and each other that has left entries behind.
 */
agents: Array<AgentMemory>, model: EmbeddingModel, 
/**
 * Entries of all agents that are found by their words alone, until the model has read them.
 */
unindexed: number, };

/**
 * Where a memory or a passage came from.
 */
export type MemorySource = { "type": "call", session: SessionId, turn: number, call: CallId, 
/**
 * The untrusted documents, pages and tools that the chat had read by then. Older memories have no record.
 */
untrusted: Array<string> | null, } | { "type": "person", by: Actor, } | { "type": "document", name: string, place: string, };

/**
 * A secret that an entry names and that has no value.
 */
export type MissingSecret = { name: string, 
/**
 * The environment variable that stands in where there is no keychain.
 */
variable: string, };

export type ModelChoice = { provider: string, model: string, };

/**
 * A model that a provider lists.
 */
export type ModelInfo = { id: string, context_window: number | null, };

/**
 * What an agent may ask of its model. What is unset is not sent.
 */
export type ModelOptions = { max_output_tokens: number | null, temperature: number | null, reasoning_effort: Effort | null, tool_choice: ToolChoice | null, 
/**
 * Lets the provider search the web by itself, outside the gate.
 */
web_search: boolean, };

export type ModelScore = { model: string, runs: number, passed: number, errors: number, calls: number, invalid_calls: number, 
/**
 * Of a run.
 */
median_ms: number, spend: Spend, };

export type ModelSwitch = { agent: string, model: string, };

export type Named = { kind: EntryKind, name: string, };

export type NewProvider = { name: string, preset: string | null, format: Format, base_url: string, };

/**
 * A fault that a server does not report, but that shows in its reply.
 */
export type Notice = { "type": "call_as_text", tool: string | null, } | { "type": "prompt_cut", sent_estimate: number, read: number, } | { "type": "tools_left_out", why: string, };

/**
 * What to do with a new file that has the name of a document, and is not known to be the same document.
 */
export type OnNameConflict = { "type": "refuse" } | { "type": "keep_both" } | { "type": "replace" } | { "type": "replace_named", name: string, };

/**
 * An order in the refund desk's shop. Amounts are in cents.
 */
export type Order = { id: string, customer: string, item: string, total_cents: number, refunded_cents: number, carrier: string, };

/**
 * Where one of a call's values appears. That it appears does not make it right.
 */
export type Origin = { pointer: string, grounding: Grounding, 
/**
 * How it is flagged, unless it is found.
 */
level: Level, 
/**
 * What is flagged, where that is only a part of the value, such as an address within a text.
 */
part: string | null, 
/**
 * The newest of each kind of place. Past the first 200 values of a call, none is kept.
 */
sources: Array<Source>, };

export type Outcome = "executed" | "execution_failed" | "validation_failed" | "unknown_function" | "awaiting_approval" | "queued" | "running" | "rejected" | "outcome_unknown" | "cancelled" | "no_call_decided";

/**
 * What `config.toml` sets up. Reading it never touches the keychain.
 */
export type Overview = { config_path: string, 
/**
 * With a mistake in the file, `agents` and `providers` are empty.
 */
config_error: ApiError | null, agents: Array<AgentInfo>, 
/**
 * Without the built-in rehearsal provider.
 */
providers: Array<ProviderInfo>, presets: Array<PresetInfo>, scenes: Array<SceneInfo>, starters: Array<Starter>, };

export type Page<T> = { items: Array<T>, 
/**
 * The offset of the next page, if there is one.
 */
next: number | null, };

/**
 * Which part of a list to read.
 */
export type PageRequest = { 
/**
 * How many items to skip.
 */
offset: number, 
/**
 * The most items to return.
 */
limit: number, };

export type ParameterErrors = { tool: string, 
/**
 * A JSON pointer, with `*` for any place in a list.
 */
parameter: string, calls: number, 
/**
 * What the newest of them was told.
 */
example: string, };

/**
 * A call that waits for a person, with what led to it.
 */
export type PendingCall = { call: CallView, title: string, agent: string, 
/**
 * The user's message that began its turn.
 */
message: string, };

export type Place = { "type": "message", turn: number, } | { "type": "decision", turn: number, call: CallId, } | { "type": "result", turn: number, call: CallId, tool: string, untrusted: boolean, } | { "type": "instructions" } | { "type": "schema" };

/**
 * Where one argument of an HTTP tool is sent.
 */
export type Placement = { in: RequestPart, 
/**
 * Its name there, if that is not the argument's.
 */
name: string | null, 
/**
 * Sends a list as one value, joined by this.
 */
join: string | null, };

export type Plan = { 
/**
 * In order. An empty list drops the plan.
 */
steps: Array<PlanStep>, };

export type PlanStatus = "pending" | "in_progress" | "done";

export type PlanStep = { text: string, status: PlanStatus, };

export type PrecheckView = { tool: string, at: number, passed: boolean, result: string, 
/**
 * `result` is a unified diff of what the call would write, with two lines of header.
 */
is_diff: boolean, 
/**
 * The result, if it is a JSON object.
 */
fields: Array<Field> | null, };

export type PresetInfo = { id: string, label: string, format: Format, base_url: string, 
/**
 * A hosted service, as opposed to a server that the user runs.
 */
needs_key: boolean, };

/**
 * US dollars for a million tokens.
 */
export type Price = { input: number, output: number, 
/**
 * For input read from the cache. Unset, it costs as much as other input.
 */
cached_input: number | null, 
/**
 * For input written to the cache. Unset, it costs as much as other input.
 */
cache_write: number | null, };

export type PriceRow = { provider: string, model: string, 
/**
 * `None` is unknown.
 */
price: Price | null, 
/**
 * The user set it. Clearing it brings back the built-in price, if there is one.
 */
corrected: boolean, };

/**
 * How far a running call has come, as its server says.
 */
export type Progress = { done: number, total: number | null, message: string | null, };

export type ProviderInfo = { name: string, preset: string | null, format: Format, base_url: string, needs_key: boolean, 
/**
 * The environment variable that can hold its key.
 */
key_variable: string, 
/**
 * Whether its format lets it search the web by itself.
 */
can_search_web: boolean, };

/**
 * A tool that the provider ran itself. It passed no check or gate of ours.
 */
export type ProviderRun = { tool: string, 
/**
 * What it was asked, such as a search query.
 */
input: string, 
/**
 * What it found, such as titles and addresses, a line each.
 */
output: string, };

/**
 * What a person is asked about a call.
 */
export type Question = { 
/**
 * Goes back with the decision, so that a click answers this question and no later one.
 */
asked: number, at: number, reasons: Array<AskReason>, 
/**
 * False for an unknown outcome that a newer message has passed.
 */
can_approve: boolean, 
/**
 * Whether allowing its tool for the session would spare any question.
 */
can_allow: boolean, 
/**
 * More about `duplicate_of`.
 */
duplicate: DuplicateView | null, };

export type QueuedMessage = { id: number, text: string, };

/**
 * What a search of an agent's memory finds.
 */
export type Recalled = { 
/**
 * Best first.
 */
entries: Array<MemoryEntry>, 
/**
 * Says so where the search went by words alone, in whole or in part.
 */
note: string | null, };

/**
 * Why a call was turned away before it could run.
 */
export type Refusal = { check: Check, 
/**
 * What the model is told.
 */
message: string, faults: Array<SchemaError>, };

export type Replay = { 
/**
 * It reached the end, and each turn has the same calls with the same arguments, in any order.
 */
same: boolean, 
/**
 * Why it ended early.
 */
stopped: string | null, 
/**
 * Those that were begun.
 */
turns: Array<ReplayedTurn>, spend: Spend, };

export type ReplayedTurn = { number: number, message: string, 
/**
 * The last words of each side.
 */
recorded_text: string, replayed_text: string, calls: Array<CallPair>, };

/**
 * A request beside the one before it in its run.
 */
export type RequestDiff = { previous: number, 
/**
 * The hunks of a unified diff of the two indented bodies, with no header. It is empty for a plain retry.
 */
diff: string, };

export type RequestPart = "url" | "query" | "header" | "body" | "whole_body";

export type Restored = { backup: Backup, 
/**
 * What the home held before: a backup or, where none could hold it all, a folder.
 */
kept: string | null, 
/**
 * Calls that were open in the backup, and whose ending the home's audit log knew.
 */
settled_calls: number, 
/**
 * Those that may have run since. They wait for a person.
 */
unknown_calls: number, 
/**
 * What the user should know, as sentences.
 */
notes: Array<string>, };

/**
 * A delegate's work on one task. The outcome of the call that gave the task says whether it is over.
 */
export type RunView = { agent: string, 
/**
 * The task.
 */
message: string, steps: Array<StepView>, summary_requests: Array<StepView>, checkpoints: Array<CheckpointView>, plan: Plan | null, };

/**
 * One reply to a request that was asked again.
 */
export type Sample = { text: string, calls: Array<TriedCall>, 
/**
 * The same for two samples that make the same calls, in any order.
 */
signature: string, duration_ms: number, usage: Usage | null, usd: number | null, };

/**
 * What came of saving or importing.
 */
export type Saved = { 
/**
 * Under the names that they got.
 */
added: Array<Named>, 
/**
 * What was left out or changed, a sentence each.
 */
notes: Array<string>, missing_secrets: Array<MissingSecret>, };

export type SceneInfo = { id: string, title: string, 
/**
 * What it shows, in a sentence.
 */
summary: string, 
/**
 * What the customer says.
 */
message: string, 
/**
 * The outcome that it is there to show.
 */
outcome: Outcome, 
/**
 * Its call waits with a flag on it.
 */
flagged: boolean, };

/**
 * One way in which arguments miss their schema.
 */
export type SchemaError = { 
/**
 * A JSON pointer to the wrong value, or to where a missing one belongs.
 */
pointer: string, message: string, };

/**
 * What the rehearsal is to say. A message that has a script is answered by the rehearsal, whatever the agent's model.
 */
export type Script = { "type": "scene", id: string, } | { "type": "call", tool: string, arguments: string, };

/**
 * A place in a session that holds each of the words searched for.
 */
export type SearchHit = { session: SessionId, title: string, agent: string, kind: HitKind, 
/**
 * The last turn, for a title.
 */
turn: number, 
/**
 * Set for a call and a result.
 */
call: CallId | null, at: number, 
/**
 * The words around the match, in order.
 */
excerpt: Array<Fragment>, };

/**
 * `[mcp.NAME]`, with either `command` or `url`.
 */
export type ServerEntry = { command: Array<Setting> | null, env: { [key in string]: Setting }, 
/**
 * Where the command runs.
 */
folder: string | null, url: string | null, bearer: Setting | null, bearer_env: string | null, headers: { [key in string]: Setting }, 
/**
 * For each of its tools that `approvals` does not list.
 */
approval: ApprovalMode | null, 
/**
 * By the server's own name for a tool.
 */
approvals: { [key in string]: ApprovalMode }, untrusted: boolean | null, timeout_seconds: number | null, };

export type ServerRow = { name: string, target: string, state: ServerState, 
/**
 * Empty until it has run.
 */
tools: Array<ToolRow>, 
/**
 * Its last 500 lines.
 */
log: Array<string>, };

export type ServerState = { "type": "stopped" } | { "type": "starting" } | { "type": "running" } | { "type": "failed", why: string, };

export type SessionFormat = "markdown" | "json";

export type SessionId = string;

export type SessionPage = { session: SessionSummary, 
/**
 * Oldest first.
 */
turns: Array<TurnView>, 
/**
 * The session's newest event.
 */
head: number, 
/**
 * Messages that wait their turn, oldest first.
 */
queue: Array<QueuedMessage>, 
/**
 * The tools that a person has allowed for the rest of the session.
 */
allowed: Array<string>, 
/**
 * For the whole session.
 */
spend: Spend, };

export type SessionSummary = { id: SessionId, title: string, agent: string, updated_at: number, 
/**
 * How many of its calls wait for a person.
 */
waiting: number, 
/**
 * The nearest session that it descends from and that is not deleted.
 */
forked_from: SessionId | null, };

/**
 * A value that is written out, or the name under which the environment or the keychain has it.
 */
export type Setting = string | { env: string, } | { secret: string, };

/**
 * One agent's part of a turn.
 */
export type Share = { agent: string, spend: Spend, 
/**
 * The time of its model and of its own tools, summed. Waits for people and delegates are not in it.
 */
duration_ms: number, };

/**
 * A value as it was written somewhere, with the words around it.
 */
export type Source = { place: Place, before: string, matched: string, after: string, };

/**
 * A stretch of a turn's time.
 */
export type Span = { 
/**
 * Unique in its turn.
 */
id: string, parent: string | null, depth: number, kind: SpanKind, 
/**
 * An agent, a model, a tool, or what came of a check or a wait.
 */
label: string, agent: string, start: number, 
/**
 * `None` while it lasts, or if the process ended during it.
 */
end: number | null, has_failed: boolean, 
/**
 * The call that it is or is a part of, with that call's tool and outcome.
 */
call: CallId | null, tool: string | null, outcome: Outcome | null, 
/**
 * For a request or a summary.
 */
request: number | null, author: Author | null, first_token_ms: number | null, usage: Usage | null, usd: number | null, };

export type SpanKind = "turn" | "request" | "summary" | "retry" | "call" | "check" | "precheck" | "wait" | "run" | "delegate";

export type Spend = { usage: Usage, 
/**
 * US dollars for the replies whose cost is known.
 */
usd: number, 
/**
 * Replies from a real model.
 */
replies: number, 
/**
 * How many of them have no price or no usage, and so are missing from `usd`.
 */
unpriced: number, };

export type Stage = { label: string, state: StageState, 
/**
 * Such as who decided.
 */
note: string | null, duration_ms: number | null, };

export type StageState = "passed" | "failed" | "unknown" | "current" | "ahead" | "skipped";

/**
 * Work that goes on in the background, whether or not this is kept.
 *
 * The window gets only the session's id, and follows the work through updates.
 */
export type Started = string;

export type Starter = { name: string, title: string, summary: string, 
/**
 * A first message to try it with. It is empty where the user must bring something.
 */
example: string, 
/**
 * On a model that another agent uses, or else on the rehearsal.
 */
draft: AgentEntry, };

export type Status = "done" | "waiting" | "running" | "failed" | "step_limit" | "cancelled";

export type StepState = { "type": "open" } | { "type": "replied", stop: StopReason, } | { "type": "failed", error: ApiError, retry_at: number | null, };

/**
 * One request to the model. Each retry is a step of its own.
 */
export type StepView = { request: number, at: number, 
/**
 * After a handoff, it is not the turn's.
 */
agent: string, author: Author, state: StepState, 
/**
 * For a failed step, what had come before it failed.
 */
text: string, reasoning: string, calls: Array<CallView>, 
/**
 * Its text, if that is an answer that meets the agent's `output_schema`.
 */
answer: AnswerView | null, 
/**
 * What the model was told, if its answer does not.
 */
repair: string | null, provider_runs: Array<ProviderRun>, notices: Array<Notice>, usage: Usage | null, 
/**
 * US dollars. `None` is unknown.
 */
usd: number | null, first_token_ms: number | null, duration_ms: number | null, };

export type StopCause = "stop" | "new_message";

export type StopReason = { "type": "finished" } | { "type": "length" } | { "type": "refusal" } | { "type": "filtered", reason: string, } | { "type": "paused" } | { "type": "other", reason: string, };

/**
 * A call that a person makes without a model.
 */
export type Submission = { 
/**
 * `None` starts a session.
 */
session: SessionId | null, 
/**
 * The agent whose tools and folders the call may use. `None` chooses the one that has the tool.
 */
agent: string | null, tool: string, 
/**
 * The arguments as raw text, which is validated as a model's would be.
 */
arguments: string, 
/**
 * Files for `read_document`, as in a [`Draft`].
 */
attachments?: Array<Attachment>, };

export type Suite = { 
/**
 * Files, and folders of them. With none, it is the home's folder `cases`.
 */
paths: Array<string>, 
/**
 * Each takes the place of the model of each case's agent. With none, they keep their own.
 */
models: Array<ModelChoice>, 
/**
 * From 1 to 100.
 */
repeats: number, };

export type SuiteReport = { 
/**
 * By case, then by model. After a cancel, those that had ended.
 */
runs: Array<CaseRun>, models: Array<ModelScore>, is_cancelled: boolean, 
/**
 * What in the cases may be misspelt, a sentence each.
 */
notes: Array<string>, };

export type Table = { columns: Array<string>, rows: Array<Array<string>>, };

export type TelemetryView = { 
/**
 * From the config: the receiver's address, and whether text is sent too.
 */
endpoint: string | null, content: boolean, 
/**
 * The environment variable that overrides the address, or that turns the export off.
 */
overridden_by: string | null, 
/**
 * What holds, with the environment taken into account.
 */
is_on: boolean, sends_content: boolean, 
/**
 * Why this process's last export failed, if it did.
 */
failure: string | null, };

export type Times = { median_ms: number, p95_ms: number, };

/**
 * A tool's definition as a person sees it. An approval holds only while what it runs stays the same.
 */
export type ToolCard = { description: string, kind: ToolKind, 
/**
 * Where a call goes: a method and URL, a command line, or a function's name.
 */
target: string, schema_hash: string, 
/**
 * Covers the description, the target, and what else shapes a run, such as headers and the environment.
 */
setup_hash: string, 
/**
 * The arguments that make two calls duplicates, if the config names them.
 */
identity: Array<string> | null, 
/**
 * The arguments that a gated call cannot do without. They tell duplicates where a call has no identifier.
 */
required?: Array<string>, 
/**
 * Its results come from outside, as a web page does, and so vouch for nothing.
 */
untrusted: boolean, 
/**
 * It cannot be allowed for a session, and since it is meant to be repeated, no call of it is a duplicate, and Stop ends one.
 */
each_time: boolean, };

/**
 * The answer to one probe of a model.
 */
export type ToolCheck = { can_call_tools: boolean, 
/**
 * What the model did, in a sentence.
 */
explanation: string, };

export type ToolChoice = "auto" | "required" | "none";

/**
 * `[tools.NAME]`. With neither `http` nor `command`, it sets the gate of a built-in tool.
 */
export type ToolEntry = { description: string | null, 
/**
 * A JSON Schema, as text.
 */
parameters: string | null, http: HttpEntry | null, command: Array<Setting> | null, env: { [key in string]: Setting }, approval: ApprovalMode | null, deny: string | null, identity: Array<string> | null, precheck: string | null, untrusted: boolean | null, timeout_seconds: number | null, };

/**
 * What a pasted curl command becomes, for the user to finish.
 */
export type ToolFromCurl = { name: string, tool: ToolEntry, 
/**
 * Taken out of the command. `tool` names them as `{ secret }`.
 */
secrets: { [key in string]: string }, 
/**
 * The command's own values, as JSON text, to try the tool with.
 */
example: string, 
/**
 * What was left out or guessed, a sentence each.
 */
notes: Array<string>, };

export type ToolInfo = { name: string, description: string, gated: boolean, schema: JsonValue, };

export type ToolKind = "http" | "command" | "function" | "mcp" | "memory" | "delegate" | "handoff" | "plan" | "files";

export type ToolRow = { 
/**
 * What a model calls it, and an agent lists it as.
 */
name: string, 
/**
 * For a server's tool, the server's own name for it, which `approvals` takes.
 */
remote_name: string | null, description: string, kind: ToolKind, target: string, schema: JsonValue, 
/**
 * As the config has it.
 */
approval: ApprovalMode, deny: string | null, 
/**
 * Why one of its rules can never work, so that each call asks.
 */
broken_rule: string | null, 
/**
 * Its server has changed it since its gate was lifted, so it asks again until that is accepted.
 */
changed: boolean, 
/**
 * About how many tokens its definition adds to each request.
 */
tokens: number, 
/**
 * The agents that have it.
 */
used_by: Array<string>, 
/**
 * Why it cannot be offered, if it cannot.
 */
error: string | null, };

/**
 * A call that a model asked for.
 */
export type TriedCall = { agent: string, tool: string, arguments: string, 
/**
 * `None` if they are no JSON object.
 */
fields: Array<Field> | null, 
/**
 * Why it is unknown, invalid or denied by a rule, if it is.
 */
fault: string | null, 
/**
 * Only for one that really happened.
 */
outcome: Outcome | null, };

export type TurnTrace = { number: number, message: string, status: Status, is_copy: boolean, 
/**
 * The turn's own comes first, and each is followed by those within it.
 */
spans: Array<Span>, };

/**
 * A user's message and all that followed from it.
 */
export type TurnView = { number: number, 
/**
 * Of its message.
 */
seq: number, at: number, 
/**
 * The agent that the message went to.
 */
agent: string, message: string, script: Script | null, 
/**
 * The calls that were submitted without a model. A turn that has any has no steps.
 */
submitted: Array<CallView>, status: Status, 
/**
 * Stop was pressed, and a gated call is still owed its answer.
 */
stopping: boolean, 
/**
 * Set when the status is `failed`.
 */
error: ApiError | null, 
/**
 * In a screenful, how many steps come before the first of `steps`.
 */
steps_left_out: number, 
/**
 * Of the conversation with the user. Those of a delegate are under the call that asked it.
 */
steps: Array<StepView>, 
/**
 * The requests for a summary. They stand among the steps by their `request`.
 */
summary_requests: Array<StepView>, 
/**
 * They stand among the steps by their `seq`.
 */
checkpoints: Array<CheckpointView>, 
/**
 * The last that was set in this turn.
 */
plan: Plan | null, 
/**
 * By agent, in the order of their first requests.
 */
shares: Array<Share>, 
/**
 * Tools were offered, and the model answered without calling one.
 */
no_call_decided: boolean, 
/**
 * It happened in the session that this one was forked from. Nothing of it runs, waits or is counted here.
 */
is_copy: boolean, };

/**
 * Which turns of a session to read.
 */
export type Turns = { "type": "latest" } | { "type": "before", turn: number, } | { "type": "since", head: number, } | { "type": "one", turn: number, } | { "type": "all" };

/**
 * Something changed. Where it carries nothing, the listener reads again.
 */
export type Update = { "type": "log", 
/**
 * The session that changed. It is `None` for a change to anything else, or where it is not known.
 */
session: SessionId | null, } | { "type": "config" } | { "type": "servers" } | { "type": "memory" } | { "type": "progress", session: SessionId, call: CallId, progress: Progress, } | { "type": "job", job: string, done: number, total: number, } | { "type": "streamed", session: SessionId, request: number, text: string, reasoning: string, } | { "type": "write_failed", session: SessionId, error: ApiError, } | { "type": "erasure", is_due: boolean, } | { "type": "quitting" };

export type Usage = { 
/**
 * Includes the tokens read from and written to the cache.
 */
input_tokens: number, 
/**
 * Includes reasoning.
 */
output_tokens: number, cached_tokens: number, cache_write_tokens: number, reasoning_tokens: number, 
/**
 * What the provider says that it charged, in US dollars.
 */
reported_usd: number | null, };

/**
 * An agent with some things changed. What is unset stays as the config has it.
 */
export type Variant = { agent: string, model: ModelChoice | null, instructions: string | null, 
/**
 * By tool.
 */
descriptions: { [key in string]: string }, };

/**
 * What let a call start.
 */
export type Warrant = { "type": "free" } | { "type": "approval" } | { "type": "rule", rule: string, } | { "type": "allowance", granted_on: CallId, };

/**
 * A request and its reply as they crossed the wire, with secrets removed.
 */
export type WireView = { 
/**
 * `None` for the rehearsal provider, which sends nothing.
 */
url: string | null, headers: Array<[string, string]>, 
/**
 * The request as a shell command, with `$API_KEY` for the key.
 */
curl: string | null, body: string, 
/**
 * `body`, indented, with every number as it was written.
 */
body_indented: string, 
/**
 * The body's SHA-256, taken when it was sent and checked on reading.
 */
sha256: string, status: number | null, 
/**
 * `None` while it is still coming, or if nothing came.
 */
reply: string | null, };
