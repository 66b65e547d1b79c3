//! Chooses how WebKitGTK draws.

use std::env;
use std::path::Path;

const WITHOUT_OPENGL: &str = "WEBKIT_DISABLE_DMABUF_RENDERER";

/// Those of Mesa, of NVIDIA's own driver, and of WSL.
const GRAPHICS_DEVICES: [&str; 3] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];

/// With no graphics device, WebKitGTK emulates one, and each frame takes several times as long as a plain one.
///
/// # Safety
/// It sets an environment variable, so no other thread may have been started.
#[expect(unsafe_code)]
pub unsafe fn draw_plainly_without_a_gpu() {
    let has_gpu = GRAPHICS_DEVICES.iter().any(|device| Path::new(device).exists());
    // WebDriver gets no screenshot from a window that is drawn plainly.
    let is_settled = [WITHOUT_OPENGL, "TAURI_WEBVIEW_AUTOMATION"].iter().any(|name| env::var_os(name).is_some());
    if cfg!(target_os = "linux") && !has_gpu && !is_settled {
        // SAFETY: the caller's promise.
        unsafe { env::set_var(WITHOUT_OPENGL, "1") };
    }
}
