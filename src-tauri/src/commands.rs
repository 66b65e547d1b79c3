//! All that the web view may ask for. Each command forwards to the workbench and decides nothing.

use countersign_engine::log_failure;
use countersign_types::view::*;
use countersign_types::{CallId, Decision, Millis, ModelInfo, Price, Refusal, Result, Seq, SessionId, TurnNumber};
use tauri::ipc::{Channel, Invoke};
use tauri::{LogicalSize, Manager, State, WebviewWindow, Window};

use crate::desk::Desk;
use crate::{dialogs, quitting, updates, upkeep};

const MEMORIES_IN_A_PAGE: u32 = 100;

/// Opens the system's own dialog. `None` if it is cancelled.
#[tauri::command]
async fn pick_folder(window: Window) -> Option<String> {
    let (picked, answer) = tokio::sync::oneshot::channel();
    dialogs::at(&window, window.path().home_dir()).pick_folder(|folder| drop(picked.send(folder)));
    Some(answer.await.ok()??.to_string())
}

/// The smallest size of the window grows with it, as far as the screen allows, so that the layout still fits.
#[tauri::command]
fn set_zoom(window: WebviewWindow, factor: f64) -> tauri::Result<()> {
    let screen = window.current_monitor()?.map(|it| it.work_area().size.to_logical::<f64>(it.scale_factor()));
    if let (Some(screen), Some(own)) = (screen, window.config().app.windows.first()) {
        let least = |side: Option<f64>, most: f64| (side.unwrap_or(0.0) * factor.max(1.0)).min(most);
        window.set_min_size(Some(LogicalSize::new(
            least(own.min_width, screen.width),
            least(own.min_height, screen.height),
        )))?;
    }
    window.set_zoom(factor)
}

/// As the window's own close button does, which asks about unsaved changes.
#[tauri::command]
fn close_window(window: Window) -> tauri::Result<()> {
    window.close()
}

macro_rules! commands {
    ($($(#[$doc:meta])* fn $name:ident($bench:ident $(, $arg:ident: $kind:ty)*) -> $output:ty { $($body:tt)* })*) => {
        $(
            $(#[$doc])*
            #[tauri::command]
            async fn $name(desk: State<'_, Desk> $(, $arg: $kind)*) -> Result<$output> {
                let $bench = &desk.bench()?;
                let answer: Result<$output> = async { $($body)* }.await;
                answer.inspect_err(|error| log_failure(stringify!($name), error))
            }
        )*

        pub fn handler() -> impl Fn(Invoke) -> bool + Send + Sync + 'static {
            tauri::generate_handler![
                pick_folder,
                set_zoom,
                close_window,
                quitting::guard_close,
                quitting::quit,
                upkeep::save_backup,
                upkeep::pick_backup,
                upkeep::check_backup,
                upkeep::restore_backup,
                upkeep::start_afresh,
                upkeep::examine,
                $($name),*
            ]
        }
    };
}

commands! {
    /// Sends updates in batches, about once a frame, for as long as the page lives.
    fn subscribe(bench, channel: Channel<Vec<Update>>) -> () { updates::forward(bench, channel); Ok(()) }
    fn overview(bench) -> Overview { Ok(bench.overview()) }

    /// Newest first.
    fn sessions(bench, limit: u32) -> Vec<ListedSession> { bench.session_list(Some(limit)) }
    fn session_page(bench, session: SessionId, turns: Turns) -> SessionPage { bench.page(&session, turns) }
    /// As `session_page`, but only as much as the screen needs, however long the session or its turns are.
    fn session_screenful(bench, session: SessionId, turns: Turns) -> SessionPage { bench.screenful(&session, turns) }
    fn rename_session(bench, session: SessionId, title: String) -> () { bench.rename(&session, &title) }
    /// Stops the session first, if it is running.
    fn delete_session(bench, session: SessionId) -> () { bench.delete(&session).await }
    fn what_stays(bench, session: SessionId) -> Remains { bench.what_stays(&session) }
    fn search_sessions(bench, query: String) -> Vec<SearchHit> { bench.search(&query) }
    /// Starts a session from the turns before `turn`, with `text` as its next message.
    fn fork(bench, session: SessionId, turn: TurnNumber, text: String) -> SessionId {
        Ok(bench.fork(&session, turn, &text).await?.session)
    }
    /// Saves a new file where `save_audit` does.
    fn save_session(bench, session: SessionId, format: SessionFormat) -> Exported { bench.save_session(&session, format).await }

    /// Returns once the message is stored. It cancels the calls that wait in its session.
    fn send(bench, draft: Draft) -> SessionId { Ok(bench.send(draft).await?.session) }
    /// Holds a message until the running turn is done. After any other ending it stays held.
    fn queue(bench, session: SessionId, text: String) -> () { bench.queue(&session, &text).map(drop) }
    /// Removes a held message and returns its text.
    fn take_back(bench, session: SessionId, id: i64) -> String { bench.take_back(&session, id) }
    /// Sends a held message now, as `send` would.
    fn send_queued(bench, session: SessionId, id: i64) -> () { bench.send_queued(&session, id).await.map(drop) }
    fn stop(bench, session: SessionId) -> () { bench.stop(&session) }
    /// Tries a failed, interrupted or stopped turn again.
    fn resume(bench, session: SessionId) -> () { bench.resume(&session).await.map(drop) }

    /// Why no key can be kept here, if none can. It opens no prompt.
    fn keychain_trouble(bench) -> Option<String> { Ok(bench.keychain_trouble().await) }

    /// As `model_context`, without the texts.
    fn context_gauge(bench, session: SessionId) -> ContextView { bench.context_gauge(&session).await }
    fn model_context(bench, session: SessionId) -> ContextView { bench.model_context(&session).await }
    /// Summarizes all but the last turn, in the background. That turn is `running` meanwhile.
    fn summarize(bench, session: SessionId) -> () { bench.summarize(&session).await.map(drop) }
    fn correct_summary(bench, session: SessionId, checkpoint: Seq, text: String) -> () {
        bench.correct_summary(&session, checkpoint, &text)
    }

    fn memory_overview(bench) -> MemoryOverview { bench.memory_overview() }
    /// Newest first. `before` is the id of the last one of the page before.
    fn memories(bench, agent: String, before: Option<i64>) -> Vec<MemoryEntry> {
        bench.memories(&agent, before, Some(MEMORIES_IN_A_PAGE))
    }
    fn recall(bench, agent: String, query: String) -> Recalled { bench.recall(&agent, &query).await }
    fn add_memory(bench, agent: String, text: String) -> () { bench.add_memory(&agent, &text).await.map(drop) }
    fn edit_memory(bench, id: i64, text: String) -> () { bench.edit_memory(id, &text) }
    fn delete_memory(bench, id: i64) -> () { bench.delete_memory(id) }
    fn documents(bench, agent: String) -> Vec<DocumentRow> { bench.documents(&agent) }
    fn add_document(bench, agent: String, file: Attachment, namesake: Namesake) -> DocumentRow {
        bench.add_document(&agent, &file, None, namesake).await
    }
    fn delete_document(bench, id: i64) -> () { bench.delete_document(id) }
    /// Returns when it has ended. `Memory` updates tell of its progress.
    fn download_meaning_model(bench) -> () { bench.download_meaning_model().await }
    /// Also ends its download.
    fn remove_meaning_model(bench) -> () { bench.remove_meaning_model().await }

    /// Oldest first.
    fn pending(bench) -> Vec<PendingCall> { bench.pending() }
    fn decide(bench, call: CallId, asked: Seq, decision: Decision) -> () {
        bench.decide(&call, Some(asked), decision).await.map(drop)
    }
    /// Why an edit would miss the tool's schema, or nothing. Deciding it also meets `deny` and the precheck.
    fn check_edit(bench, call: CallId, text: String) -> Option<Refusal> { bench.check_edit(&call, &text).await }
    /// Runs the precheck for these arguments, which may be the call's own, and looks for a duplicate of them.
    fn preview_edit(bench, call: CallId, text: String) -> EditPreview { bench.preview_edit(&call, &text).await }
    fn end_allowance(bench, session: SessionId, tool: String) -> () { bench.end_allowance(&session, &tool) }
    fn call_detail(bench, call: CallId) -> CallDetail { bench.call_detail(&call) }
    fn wire(bench, session: SessionId, request: Seq) -> WireView { bench.wire(&session, request) }
    /// `None` for the first request of a run, and for a summary's.
    fn request_diff(bench, session: SessionId, request: Seq) -> Option<RequestDiff> { bench.request_diff(&session, request) }
    fn trace(bench, session: SessionId, turns: Turns) -> Vec<TurnTrace> { bench.trace(&session, turns) }
    /// `bounds` are the start of each day, and the end of the last.
    fn insights(bench, bounds: Vec<Millis>) -> Insights { bench.insights(&bounds) }
    fn insight_rows(bench, filter: InsightFilter) -> InsightRows { bench.insight_rows(&filter) }
    fn telemetry(bench) -> TelemetryView { bench.telemetry() }
    fn set_telemetry(bench, endpoint: Option<String>, content: bool) -> () { bench.set_telemetry(endpoint.as_deref(), content) }

    /// The agent as it is now, with each part set.
    fn variant_of(bench, agent: String) -> Variant { bench.variant_of(&agent).await }
    fn apply_variant(bench, variant: Variant) -> () { bench.apply_variant(&variant).await }
    /// One new reply to the conversation as it stood at `request`. Nothing runs, and nothing is stored.
    fn sample(bench, session: SessionId, request: Seq, variant: Variant) -> Sample { bench.sample(&session, request, &variant).await }
    /// `job` is any name. `Job` updates carry it, and `cancel_job` takes it.
    fn replay(bench, job: String, session: SessionId, variant: Variant) -> Replay { bench.replay(&job, &session, &variant).await }
    fn run_suite(bench, job: String, suite: Suite) -> SuiteReport { bench.run_suite(&job, suite).await }
    fn cancel_job(bench, job: String) -> () { bench.cancel(&job); Ok(()) }
    fn draft_case(bench, session: SessionId) -> Case { bench.draft_case(&session).await }
    /// Without `replace`, a name that is taken is a conflict.
    fn save_case(bench, name: String, case: Case, replace: bool) -> CaseFile { bench.save_case(&name, &case, replace) }
    fn cases(bench) -> Vec<CaseFile> { bench.cases() }
    fn delete_case(bench, name: String) -> () { bench.delete_case(&name) }

    fn orders(bench) -> Vec<Order> { bench.orders() }
    fn reset_shop(bench) -> () { bench.reset_shop() }

    /// `before` is the number of the last row of the page before.
    fn audit(bench, filter: AuditFilter, before: Option<i64>) -> AuditPage { bench.audit(&filter, before) }
    /// `kept` is a hash that the user noted earlier.
    fn verify_audit(bench, kept: Option<String>) -> AuditCheck { bench.verify_audit(kept.as_deref()) }
    /// Saves a new file in the downloads folder or, without one, in the home.
    fn save_audit(bench, filter: AuditFilter, format: AuditFormat) -> Exported { bench.save_audit(&filter, format) }

    fn catalog(bench) -> Catalog { bench.catalog() }
    /// Returns when it runs or has failed. Without `afresh`, one that runs is left alone.
    fn start_server(bench, server: String, afresh: bool) -> () { bench.start_server(&server, afresh).await }
    /// For a tool that is `changed`. `tool` is its `remote_name`, and `seen` the description that was shown.
    fn accept_change(bench, server: String, tool: String, seen: String) -> () {
        bench.accept_change(&server, &tool, &seen)
    }
    fn definitions(bench, tool: String) -> Vec<Definition> { bench.definitions(&tool) }

    /// For a built-in tool without an entry, the draft is empty. Only its gate can be set.
    fn entry(bench, kind: EntryKind, name: String) -> Entry { bench.entry(kind, &name) }
    /// What saving would refuse, to be asked as the user types. A name cannot be changed once it is saved.
    fn check_entry(bench, name: String, entry: Entry, fresh: bool) -> Option<EntryFault> {
        bench.check_entry(&name, &entry, fresh)
    }
    /// `secrets` has the values that the user has just entered. They go to the keychain, and never come back.
    fn save_entry(bench, name: String, entry: Entry, fresh: bool, secrets: SecretValues) -> Saved {
        bench.save_entry(&name, entry, fresh, secrets).await
    }
    fn remove_entry(bench, kind: EntryKind, name: String) -> () { bench.remove_entry(kind, &name).await }
    /// The lead comes first among those added. `check` is a program and its arguments.
    fn add_coding_team(bench, folder: String, check: Vec<String>) -> Saved { bench.add_coding_team(&folder, &check) }
    /// Each with the first of `owners` that would send it to one place.
    fn missing_secrets(bench, owners: Vec<Named>) -> Vec<(Named, MissingSecret)> { bench.missing_secrets(&owners).await }
    /// Whether a rule is true for example arguments, given as JSON text.
    fn try_rule(bench, rule: String, example: String) -> bool { bench.try_rule(&rule, &example) }
    fn tool_from_curl(bench, command: String) -> ToolFromCurl { bench.tool_from_curl(&command) }
    fn server_lists(bench) -> Vec<String> { Ok(bench.server_lists()) }
    fn preview_import(bench, source: Import) -> ImportPreview { bench.preview_import(&source).await }
    /// `chosen` are names from the preview. An agent is imported with all its items, so pass none for that.
    fn import(bench, source: Import, chosen: Option<Vec<String>>) -> Saved {
        bench.import(&source, chosen.as_deref()).await
    }
    /// Saves a new file where `save_audit` does.
    fn export_agent(bench, agent: String) -> Exported { bench.save_agent_export(&agent) }

    /// Refuses a name that is taken.
    fn add_provider(bench, draft: ProviderDraft) -> () { bench.add_provider(&draft) }
    /// A key does not follow to another origin.
    fn move_provider(bench, provider: String, url: String) -> () { bench.move_provider(&provider, &url).await }
    /// Removes its key too. Agents that used it go back to the rehearsal provider.
    fn remove_provider(bench, provider: String) -> () { bench.remove_provider(&provider).await }
    /// May wait for the keychain to be unlocked.
    fn key_status(bench, provider: String) -> KeyStatus { bench.key_status(&provider).await }
    fn save_key(bench, provider: String, key: String) -> () { bench.save_key(&provider, key.into()).await }
    fn remove_key(bench, provider: String) -> () { bench.remove_key(&provider).await }
    /// Tests the address and the key, and changes nothing.
    fn models(bench, provider: String) -> Vec<ModelInfo> { bench.models(&provider).await }
    /// As `models`, and puts the refund desk on one of them if it is rehearsing.
    fn connect(bench, provider: String) -> Connection { bench.connect(&provider).await }
    /// Applies from the next step on, also in the middle of a conversation.
    fn use_model(bench, agent: String, provider: String, model: String) -> () {
        bench.use_model(&agent, &provider, &model)
    }
    fn check_tool_calling(bench, provider: String, model: String) -> ToolCheck {
        bench.check_tool_calling(&provider, &model).await
    }
    /// A row for each model that an agent uses, that has replied, or that has a corrected price.
    fn prices(bench) -> Vec<PriceRow> { bench.prices() }
    fn set_price(bench, provider: String, model: String, price: Option<Price>) -> () {
        bench.set_price(&provider, &model, price)
    }
}
