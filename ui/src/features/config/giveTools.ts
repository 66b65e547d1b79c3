import { rereadConfig } from "../../backend/cache";
import { backend } from "../../backend/commands";

export async function giveTools(agent: string, added: string[]) {
  const { draft } = await backend.entry("agent", agent);
  const tools = [...new Set([...draft.tools, ...added])];
  await backend.saveEntry(agent, { type: "agent", draft: { ...draft, tools } }, false);
  await rereadConfig();
}
