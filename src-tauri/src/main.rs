//! The shell: one window around the workbench. It forwards, and decides nothing.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod graphics;
mod notifications;
mod updates;

use std::io::IsTerminal;

use countersign_engine::{Home, Workbench};
use countersign_types::FrontEnd;
use tauri::plugin::{self, TauriPlugin};
use tauri::{AppHandle, Manager, RunEvent, WindowEvent, Wry, async_runtime};

use commands::Desk;

fn main() {
    // SAFETY: nothing has run yet, so this is the only thread.
    #[expect(unsafe_code)]
    unsafe {
        graphics::draw_plainly_without_a_gpu();
    }
    countersign_engine::log_to_stderr();
    if !std::io::stdin().is_terminal() {
        countersign_engine::adopt_shell_path();
    }
    let desk = Desk(Home::locate().and_then(|home| Workbench::open(home, FrontEnd::Window, vec![])));
    let builder = tauri::Builder::default()
        .manage(desk)
        .plugin(stay_home())
        .plugin(tauri_plugin_dialog::init())
        .invoke_handler(commands::handler());
    let app = builder.build(tauri::generate_context!()).expect("the window could not be made");

    if let Ok(bench) = &app.state::<Desk>().0 {
        async_runtime::spawn(notifications::announce_waiting_calls(app.handle().clone(), bench.clone()));
    }
    let handle = app.handle().clone();
    async_runtime::spawn(async move {
        tokio::select! {
            () = countersign_engine::termination() => {}
            Ok(()) = tokio::signal::ctrl_c() => {}
        }
        quit(&handle);
    });
    app.run(|app, event| match event {
        RunEvent::WindowEvent { event: WindowEvent::CloseRequested { api, .. }, .. } => {
            api.prevent_close();
            quit(app);
        }
        RunEvent::ExitRequested { code: None, api, .. } => {
            api.prevent_exit();
            quit(app);
        }
        _ => {}
    });
}

/// Exits once the gated calls that are running have their answers.
fn quit(app: &AppHandle) {
    let app = app.clone();
    async_runtime::spawn(async move {
        if let Ok(bench) = &app.state::<Desk>().0 {
            bench.close().await;
        }
        app.exit(0);
    });
}

/// The content security policy does not stop a navigation. This does.
fn stay_home() -> TauriPlugin<Wry> {
    let own_origin = if cfg!(windows) { ("http", Some("tauri.localhost")) } else { ("tauri", Some("localhost")) };
    plugin::Builder::new("stay").on_navigation(move |_, url| (url.scheme(), url.host_str()) == own_origin).build()
}
