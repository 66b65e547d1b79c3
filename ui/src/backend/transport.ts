// The only module that knows of Tauri. Component tests replace it with a fake.
import { Channel, invoke } from "@tauri-apps/api/core";
import { toApiError } from "./apiError";
import type { Update } from "./types";

/** Calls one method of the backend. It rejects with an `ApiError`. */
export async function request<Answer>(method: string, params: Record<string, unknown>): Promise<Answer> {
  try {
    return await invoke("request", { request: { method, params } });
  } catch (thrown) {
    // The delete or the edit was made all the same, and a banner tells of the text that is not erased yet.
    if (toApiError(thrown).code === "not_erased") return undefined as Answer;
    throw thrown;
  }
}

/** These commands answer through a channel. Each is listed with the type of its messages. */
export type Channels = { subscribe: Update[]; guard_close: null };

/** Calls a command that goes on sending messages for as long as the page lives. */
export function listen<Command extends keyof Channels>(
  command: Command,
  onMessage: (message: Channels[Command]) => void,
): Promise<void> {
  return invoke(command, { channel: new Channel(onMessage) });
}
