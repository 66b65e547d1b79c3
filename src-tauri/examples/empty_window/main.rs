//! A Tauri window with a blank page. `scripts/bench` measures the app against it.

fn main() {
    let context = tauri::generate_context!("examples/empty_window/tauri.conf.json");
    tauri::Builder::default().run(context).expect("the window could not be made");
}
