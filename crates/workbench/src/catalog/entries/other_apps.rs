//! Where other programs keep their lists of MCP servers.

use std::path::PathBuf;

/// Lists the files that exist on this computer, each with the name of its program.
pub fn server_lists() -> Vec<(&'static str, PathBuf)> {
    let (settings, home) = (dirs::config_dir(), dirs::home_dir());
    let places = [
        ("Claude Desktop", &settings, "Claude/claude_desktop_config.json"),
        ("Cursor", &home, ".cursor/mcp.json"),
        ("VS Code", &settings, "Code/User/mcp.json"),
    ];
    places
        .into_iter()
        .filter_map(|(app, folder, file)| Some((app, folder.as_ref()?.join(file))))
        .filter(|(_, it)| it.is_file())
        .collect()
}
