// The only module that knows of Tauri. Every command rejects with a `Problem`.
import { Channel, invoke } from "@tauri-apps/api/core";
import { toProblem } from "./problem";
import type * as T from "./types";

/** The change was made all the same, and a banner tells of the text that is not erased yet. */
function unlessNotErased(thrown: unknown) {
  if (toProblem(thrown).code !== "not_erased") throw thrown;
}

export const backend = {
  subscribe: (listen: (updates: T.Update[]) => void) => invoke<void>("subscribe", { channel: new Channel(listen) }),
  setZoom: (factor: number) => invoke<void>("set_zoom", { factor }),
  closeWindow: () => invoke<void>("close_window"),
  overview: () => invoke<T.Overview>("overview"),

  sessions: (limit: number) => invoke<T.ListedSession[]>("sessions", { limit }),
  sessionPage: (session: T.SessionId, turns: T.Turns) => invoke<T.SessionPage>("session_page", { session, turns }),
  sessionScreenful: (session: T.SessionId, turns: T.Turns) =>
    invoke<T.SessionPage>("session_screenful", { session, turns }),
  renameSession: (session: T.SessionId, title: string) => invoke<void>("rename_session", { session, title }),
  deleteSession: (session: T.SessionId) => invoke<void>("delete_session", { session }).catch(unlessNotErased),
  whatStays: (session: T.SessionId) => invoke<T.Remains>("what_stays", { session }),
  searchSessions: (query: string) => invoke<T.SearchHit[]>("search_sessions", { query }),
  fork: (session: T.SessionId, turn: number, text: string) => invoke<T.SessionId>("fork", { session, turn, text }),
  saveSession: (session: T.SessionId, format: T.SessionFormat) =>
    invoke<T.Exported>("save_session", { session, format }),

  keychainTrouble: () => invoke<string | null>("keychain_trouble"),

  contextGauge: (session: T.SessionId) => invoke<T.ContextView>("context_gauge", { session }),
  modelContext: (session: T.SessionId) => invoke<T.ContextView>("model_context", { session }),
  summarize: (session: T.SessionId) => invoke<void>("summarize", { session }),
  correctSummary: (session: T.SessionId, checkpoint: number, text: string) =>
    invoke<void>("correct_summary", { session, checkpoint, text }),

  memoryOverview: () => invoke<T.MemoryOverview>("memory_overview"),
  memories: (agent: string, before: number | null) => invoke<T.MemoryEntry[]>("memories", { agent, before }),
  recall: (agent: string, query: string) => invoke<T.Recalled>("recall", { agent, query }),
  addMemory: (agent: string, text: string) => invoke<void>("add_memory", { agent, text }),
  editMemory: (id: number, text: string) => invoke<void>("edit_memory", { id, text }).catch(unlessNotErased),
  deleteMemory: (id: number) => invoke<void>("delete_memory", { id }).catch(unlessNotErased),
  documents: (agent: string) => invoke<T.DocumentRow[]>("documents", { agent }),
  addDocument: (agent: string, file: T.Attachment, namesake: T.Namesake) =>
    invoke<T.DocumentRow>("add_document", { agent, file, namesake }).catch(unlessNotErased),
  deleteDocument: (id: number) => invoke<void>("delete_document", { id }).catch(unlessNotErased),
  downloadMeaningModel: () => invoke<void>("download_meaning_model"),
  removeMeaningModel: () => invoke<void>("remove_meaning_model"),

  send: (draft: T.Draft) => invoke<T.SessionId>("send", { draft }),
  queue: (session: T.SessionId, text: string) => invoke<void>("queue", { session, text }),
  takeBack: (session: T.SessionId, id: number) => invoke<string>("take_back", { session, id }),
  sendQueued: (session: T.SessionId, id: number) => invoke<void>("send_queued", { session, id }),
  stop: (session: T.SessionId) => invoke<void>("stop", { session }),
  resume: (session: T.SessionId) => invoke<void>("resume", { session }),

  pending: () => invoke<T.PendingCall[]>("pending"),
  decide: (call: T.CallId, asked: number, decision: T.Decision) => invoke<void>("decide", { call, asked, decision }),
  checkEdit: (call: T.CallId, text: string) => invoke<T.Refusal | null>("check_edit", { call, text }),
  previewEdit: (call: T.CallId, text: string) => invoke<T.EditPreview>("preview_edit", { call, text }),
  endAllowance: (session: T.SessionId, tool: string) => invoke<void>("end_allowance", { session, tool }),
  callDetail: (call: T.CallId) => invoke<T.CallDetail>("call_detail", { call }),
  wire: (session: T.SessionId, request: number) => invoke<T.WireView>("wire", { session, request }),
  requestDiff: (session: T.SessionId, request: number) =>
    invoke<T.RequestDiff | null>("request_diff", { session, request }),
  trace: (session: T.SessionId, turns: T.Turns) => invoke<T.TurnTrace[]>("trace", { session, turns }),
  insights: (bounds: number[]) => invoke<T.Insights>("insights", { bounds }),
  insightRows: (filter: T.InsightFilter) => invoke<T.InsightRows>("insight_rows", { filter }),
  telemetry: () => invoke<T.TelemetryView>("telemetry"),
  setTelemetry: (endpoint: string | null, content: boolean) => invoke<void>("set_telemetry", { endpoint, content }),

  variantOf: (agent: string) => invoke<T.Variant>("variant_of", { agent }),
  applyVariant: (variant: T.Variant) => invoke<void>("apply_variant", { variant }),
  sample: (session: T.SessionId, request: number, variant: T.Variant) =>
    invoke<T.Sample>("sample", { session, request, variant }),
  replay: (job: string, session: T.SessionId, variant: T.Variant) =>
    invoke<T.Replay>("replay", { job, session, variant }),
  runSuite: (job: string, suite: T.Suite) => invoke<T.SuiteReport>("run_suite", { job, suite }),
  cancelJob: (job: string) => invoke<void>("cancel_job", { job }),
  draftCase: (session: T.SessionId) => invoke<T.Case>("draft_case", { session }),
  saveCase: (name: string, saved: T.Case, replace: boolean) =>
    invoke<T.CaseFile>("save_case", { name, case: saved, replace }),
  cases: () => invoke<T.CaseFile[]>("cases"),
  deleteCase: (name: string) => invoke<void>("delete_case", { name }),

  orders: () => invoke<T.Order[]>("orders"),
  resetShop: () => invoke<void>("reset_shop"),

  audit: (filter: T.AuditFilter, before: number | null) => invoke<T.AuditPage>("audit", { filter, before }),
  verifyAudit: (kept: string | null) => invoke<T.AuditCheck>("verify_audit", { kept }),
  saveAudit: (filter: T.AuditFilter, format: T.AuditFormat) => invoke<T.Exported>("save_audit", { filter, format }),

  catalog: () => invoke<T.Catalog>("catalog"),
  startServer: (server: string, afresh: boolean) => invoke<void>("start_server", { server, afresh }),
  acceptChange: (server: string, tool: string, seen: string) => invoke<void>("accept_change", { server, tool, seen }),
  definitions: (tool: string) => invoke<T.Definition[]>("definitions", { tool }),

  entry: <Kind extends T.EntryKind>(kind: Kind, name: string) =>
    invoke<Extract<T.Entry, { type: Kind }>>("entry", { kind, name }),
  checkEntry: (name: string, entry: T.Entry, fresh: boolean) =>
    invoke<T.EntryFault | null>("check_entry", { name, entry, fresh }),
  saveEntry: (name: string, entry: T.Entry, fresh: boolean, secrets: Record<string, string> = {}) =>
    invoke<T.Saved>("save_entry", { name, entry, fresh, secrets }),
  removeEntry: ({ kind, name }: T.Named) => invoke<void>("remove_entry", { kind, name }),
  addCodingTeam: (folder: string, check: string[]) => invoke<T.Saved>("add_coding_team", { folder, check }),
  missingSecrets: (owners: T.Named[]) => invoke<[T.Named, T.MissingSecret][]>("missing_secrets", { owners }),
  tryRule: (rule: string, example: string) => invoke<boolean>("try_rule", { rule, example }),
  toolFromCurl: (command: string) => invoke<T.ToolFromCurl>("tool_from_curl", { command }),
  serverLists: () => invoke<string[]>("server_lists"),
  previewImport: (source: T.Import) => invoke<T.ImportPreview>("preview_import", { source }),
  import: (source: T.Import, chosen: string[] | null) => invoke<T.Saved>("import", { source, chosen }),
  exportAgent: (agent: string) => invoke<T.Exported>("export_agent", { agent }),
  pickFolder: () => invoke<string | null>("pick_folder"),

  addProvider: (draft: T.ProviderDraft) => invoke<void>("add_provider", { draft }),
  moveProvider: (provider: string, url: string) => invoke<void>("move_provider", { provider, url }),
  removeProvider: (provider: string) => invoke<void>("remove_provider", { provider }),
  keyStatus: (provider: string) => invoke<T.KeyStatus>("key_status", { provider }),
  saveKey: (provider: string, key: string) => invoke<void>("save_key", { provider, key }),
  removeKey: (provider: string) => invoke<void>("remove_key", { provider }),
  models: (provider: string) => invoke<T.ModelInfo[]>("models", { provider }),
  connect: (provider: string) => invoke<T.Connection>("connect", { provider }),
  setModel: (agent: string, provider: string, model: string) => invoke<void>("use_model", { agent, provider, model }),
  checkToolCalling: (provider: string, model: string) => invoke<T.ToolCheck>("check_tool_calling", { provider, model }),
  prices: () => invoke<T.PriceRow[]>("prices"),
  setPrice: (provider: string, model: string, price: T.Price | null) =>
    invoke<void>("set_price", { provider, model, price }),

  saveBackup: () => invoke<T.Backup>("save_backup"),
  pickBackup: () => invoke<string | null>("pick_backup"),
  checkBackup: (file: string) => invoke<T.Backup>("check_backup", { file }),
  restoreBackup: (file: string) => invoke<T.Restored>("restore_backup", { file }),
  startAfresh: () => invoke<void>("start_afresh"),
  examine: (online: boolean) => invoke<T.Checkup>("examine", { online }),
  guardClose: (onClose: () => void) => invoke<void>("guard_close", { channel: new Channel(onClose) }),
  quit: () => invoke<void>("quit"),
};
