//! Chooses how WebKitGTK draws.

use std::env;
use std::path::Path;

const WITHOUT_OPENGL: &str = "WEBKIT_DISABLE_DMABUF_RENDERER";

/// The device files of Mesa, of NVIDIA's own driver, and of WSL.
const GRAPHICS_DEVICES: [&str; 3] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];

/// Turns off OpenGL if there is no graphics device. WebKitGTK would emulate one, which makes each frame far slower.
///
/// # Safety
/// It sets an environment variable, so no other thread may have been started.
#[expect(unsafe_code)]
pub unsafe fn draw_plainly_without_a_gpu() {
    let has_gpu = GRAPHICS_DEVICES.iter().any(|device| Path::new(device).exists());
    // OpenGL stays on under WebDriver, which gets no screenshot from a window that is drawn without it.
    let is_settled = [WITHOUT_OPENGL, "TAURI_WEBVIEW_AUTOMATION"].iter().any(|name| env::var_os(name).is_some());
    if cfg!(target_os = "linux") && !has_gpu && !is_settled {
        // SAFETY: the caller guarantees that no other thread has been started.
        unsafe { env::set_var(WITHOUT_OPENGL, "1") };
    }
}
