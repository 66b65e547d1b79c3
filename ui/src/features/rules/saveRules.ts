import { backend } from "../../backend/methods";
import { readEntry } from "../../backend/queries";
import type { ToolEntry, ToolRow } from "../../backend/types";

const saveTool = (name: string, entry: ToolEntry) => backend.saveEntry(name, { type: "tool", entry }, false, {});

/** Writes the edited keys over the tool's entry. `server` is the MCP server that the tool comes from, if any. */
export async function saveRules(tool: ToolRow, server: string | undefined, edits: Partial<ToolEntry>) {
  const entry = await readEntry("tool", tool.name);
  const { approval, ...others } = edits;
  if (!approval || !server || tool.remote_name === null) return saveTool(tool.name, { ...entry, ...edits });

  // The engine uses the stricter of a tool's own entry and its server's `approvals`, so both are changed. The entry
  // comes first, so that a looser gate never holds without its checks.
  if (Object.keys(others).length > 0 || entry.approval !== null) {
    await saveTool(tool.name, { ...entry, ...others, approval: entry.approval && approval });
  }
  const ofServer = await readEntry("server", server);
  const approvals = { ...ofServer.approvals, [tool.remote_name]: approval };
  return backend.saveEntry(server, { type: "server", entry: { ...ofServer, approvals } }, false, {});
}
