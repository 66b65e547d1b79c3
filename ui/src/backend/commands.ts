import { toProblem } from "./problem";
import { request as call, listen } from "./transport";
import type * as T from "./types";

/** The change was made all the same, and a banner tells of the text that is not erased yet. */
function unlessNotErased(thrown: unknown) {
  if (toProblem(thrown).code !== "not_erased") throw thrown;
}

export const backend = {
  subscribe: (onUpdates: (updates: T.Update[]) => void) => listen("subscribe", onUpdates),
  setZoom: (factor: number) => call<void>("set_zoom", { factor }),
  closeWindow: () => call<void>("close_window"),
  overview: () => call<T.Overview>("overview"),

  sessions: (limit: number) => call<T.ListedSession[]>("sessions", { limit }),
  sessionPage: (session: T.SessionId, turns: T.Turns) => call<T.SessionPage>("session_page", { session, turns }),
  sessionScreenful: (session: T.SessionId, turns: T.Turns) =>
    call<T.SessionPage>("session_screenful", { session, turns }),
  renameSession: (session: T.SessionId, title: string) => call<void>("rename_session", { session, title }),
  deleteSession: (session: T.SessionId) => call<void>("delete_session", { session }).catch(unlessNotErased),
  whatStays: (session: T.SessionId) => call<T.Remains>("what_stays", { session }),
  searchSessions: (query: string) => call<T.SearchHit[]>("search_sessions", { query }),
  fork: (session: T.SessionId, turn: number, text: string) => call<T.SessionId>("fork", { session, turn, text }),
  saveSession: (session: T.SessionId, format: T.SessionFormat) => call<T.Exported>("save_session", { session, format }),

  keychainTrouble: () => call<string | null>("keychain_trouble"),

  contextGauge: (session: T.SessionId) => call<T.ContextView>("context_gauge", { session }),
  modelContext: (session: T.SessionId) => call<T.ContextView>("model_context", { session }),
  summarize: (session: T.SessionId) => call<void>("summarize", { session }),
  correctSummary: (session: T.SessionId, checkpoint: number, text: string) =>
    call<void>("correct_summary", { session, checkpoint, text }),

  memoryOverview: () => call<T.MemoryOverview>("memory_overview"),
  memories: (agent: string, before: number | null) => call<T.MemoryEntry[]>("memories", { agent, before }),
  recall: (agent: string, query: string) => call<T.Recalled>("recall", { agent, query }),
  addMemory: (agent: string, text: string) => call<void>("add_memory", { agent, text }),
  editMemory: (id: number, text: string) => call<void>("edit_memory", { id, text }).catch(unlessNotErased),
  deleteMemory: (id: number) => call<void>("delete_memory", { id }).catch(unlessNotErased),
  documents: (agent: string) => call<T.DocumentRow[]>("documents", { agent }),
  addDocument: (agent: string, file: T.Attachment, namesake: T.Namesake) =>
    call<T.DocumentRow>("add_document", { agent, file, namesake }).catch(unlessNotErased),
  deleteDocument: (id: number) => call<void>("delete_document", { id }).catch(unlessNotErased),
  downloadMeaningModel: () => call<void>("download_meaning_model"),
  removeMeaningModel: () => call<void>("remove_meaning_model"),

  send: (draft: T.Draft) => call<T.SessionId>("send", { draft }),
  queue: (session: T.SessionId, text: string) => call<void>("queue", { session, text }),
  takeBack: (session: T.SessionId, id: number) => call<string>("take_back", { session, id }),
  sendQueued: (session: T.SessionId, id: number) => call<void>("send_queued", { session, id }),
  stop: (session: T.SessionId) => call<void>("stop", { session }),
  resume: (session: T.SessionId) => call<void>("resume", { session }),

  pending: () => call<T.PendingCall[]>("pending"),
  decide: (id: T.CallId, asked: number, decision: T.Decision) => call<void>("decide", { call: id, asked, decision }),
  checkEdit: (id: T.CallId, text: string) => call<T.Refusal | null>("check_edit", { call: id, text }),
  previewEdit: (id: T.CallId, text: string) => call<T.EditPreview>("preview_edit", { call: id, text }),
  endAllowance: (session: T.SessionId, tool: string) => call<void>("end_allowance", { session, tool }),
  callDetail: (id: T.CallId) => call<T.CallDetail>("call_detail", { call: id }),
  wire: (session: T.SessionId, request: number) => call<T.WireView>("wire", { session, request }),
  requestDiff: (session: T.SessionId, request: number) =>
    call<T.RequestDiff | null>("request_diff", { session, request }),
  trace: (session: T.SessionId, turns: T.Turns) => call<T.TurnTrace[]>("trace", { session, turns }),
  insights: (bounds: number[]) => call<T.Insights>("insights", { bounds }),
  insightRows: (filter: T.InsightFilter) => call<T.InsightRows>("insight_rows", { filter }),
  telemetry: () => call<T.TelemetryView>("telemetry"),
  setTelemetry: (endpoint: string | null, content: boolean) => call<void>("set_telemetry", { endpoint, content }),

  variantOf: (agent: string) => call<T.Variant>("variant_of", { agent }),
  applyVariant: (variant: T.Variant) => call<void>("apply_variant", { variant }),
  sample: (session: T.SessionId, request: number, variant: T.Variant) =>
    call<T.Sample>("sample", { session, request, variant }),
  replay: (job: string, session: T.SessionId, variant: T.Variant) =>
    call<T.Replay>("replay", { job, session, variant }),
  runSuite: (job: string, suite: T.Suite) => call<T.SuiteReport>("run_suite", { job, suite }),
  cancelJob: (job: string) => call<void>("cancel_job", { job }),
  draftCase: (session: T.SessionId) => call<T.Case>("draft_case", { session }),
  saveCase: (name: string, saved: T.Case, replace: boolean) =>
    call<T.CaseFile>("save_case", { name, case: saved, replace }),
  cases: () => call<T.CaseFile[]>("cases"),
  deleteCase: (name: string) => call<void>("delete_case", { name }),

  orders: () => call<T.Order[]>("orders"),
  resetShop: () => call<void>("reset_shop"),

  audit: (filter: T.AuditFilter, before: number | null) => call<T.AuditPage>("audit", { filter, before }),
  verifyAudit: (kept: string | null) => call<T.AuditCheck>("verify_audit", { kept }),
  saveAudit: (filter: T.AuditFilter, format: T.AuditFormat) => call<T.Exported>("save_audit", { filter, format }),

  catalog: () => call<T.Catalog>("catalog"),
  startServer: (server: string, afresh: boolean) => call<void>("start_server", { server, afresh }),
  acceptChange: (server: string, tool: string, seen: string) => call<void>("accept_change", { server, tool, seen }),
  definitions: (tool: string) => call<T.Definition[]>("definitions", { tool }),

  entry: <Kind extends T.EntryKind>(kind: Kind, name: string) =>
    call<Extract<T.Entry, { type: Kind }>>("entry", { kind, name }),
  checkEntry: (name: string, entry: T.Entry, fresh: boolean) =>
    call<T.EntryFault | null>("check_entry", { name, entry, fresh }),
  saveEntry: (name: string, entry: T.Entry, fresh: boolean, secrets: Record<string, string> = {}) =>
    call<T.Saved>("save_entry", { name, entry, fresh, secrets }),
  removeEntry: ({ kind, name }: T.Named) => call<void>("remove_entry", { kind, name }),
  addCodingTeam: (folder: string, check: string[]) => call<T.Saved>("add_coding_team", { folder, check }),
  missingSecrets: (owners: T.Named[]) => call<[T.Named, T.MissingSecret][]>("missing_secrets", { owners }),
  tryRule: (rule: string, example: string) => call<boolean>("try_rule", { rule, example }),
  toolFromCurl: (command: string) => call<T.ToolFromCurl>("tool_from_curl", { command }),
  serverLists: () => call<string[]>("server_lists"),
  previewImport: (source: T.Import) => call<T.ImportPreview>("preview_import", { source }),
  import: (source: T.Import, chosen: string[] | null) => call<T.Saved>("import", { source, chosen }),
  exportAgent: (agent: string) => call<T.Exported>("export_agent", { agent }),
  pickFolder: () => call<string | null>("pick_folder"),

  addProvider: (draft: T.ProviderDraft) => call<void>("add_provider", { draft }),
  moveProvider: (provider: string, url: string) => call<void>("move_provider", { provider, url }),
  removeProvider: (provider: string) => call<void>("remove_provider", { provider }),
  keyStatus: (provider: string) => call<T.KeyStatus>("key_status", { provider }),
  saveKey: (provider: string, key: string) => call<void>("save_key", { provider, key }),
  removeKey: (provider: string) => call<void>("remove_key", { provider }),
  models: (provider: string) => call<T.ModelInfo[]>("models", { provider }),
  connect: (provider: string) => call<T.Connection>("connect", { provider }),
  setModel: (agent: string, provider: string, model: string) => call<void>("use_model", { agent, provider, model }),
  checkToolCalling: (provider: string, model: string) => call<T.ToolCheck>("check_tool_calling", { provider, model }),
  prices: () => call<T.PriceRow[]>("prices"),
  setPrice: (provider: string, model: string, price: T.Price | null) =>
    call<void>("set_price", { provider, model, price }),

  saveBackup: () => call<T.Backup>("save_backup"),
  pickBackup: () => call<string | null>("pick_backup"),
  checkBackup: (file: string) => call<T.Backup>("check_backup", { file }),
  restoreBackup: (file: string) => call<T.Restored>("restore_backup", { file }),
  startAfresh: () => call<void>("start_afresh"),
  examine: (online: boolean) => call<T.Checkup>("examine", { online }),
  guardClose: (onClose: () => void) => listen("guard_close", onClose),
  quit: () => call<void>("quit"),
};
