import { rereadConfig } from "../../backend/cache";
import { backend } from "../../backend/methods";
import { readEntry } from "../../backend/queries";

export async function giveTools(agent: string, added: string[]) {
  const entry = await readEntry("agent", agent);
  const tools = [...new Set([...entry.tools, ...added])];
  await backend.saveEntry(agent, { type: "agent", entry: { ...entry, tools } }, false, {});
  await rereadConfig();
}
