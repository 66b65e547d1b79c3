// The only module that knows of Tauri. Component tests replace it with a fake.
import { Channel, invoke } from "@tauri-apps/api/core";

/** Calls one method of the backend. It rejects with a `Problem`. */
export function request<Answer>(method: string, params: Record<string, unknown> = {}): Promise<Answer> {
  return invoke(method, params);
}

/** Calls a method that goes on sending messages for as long as the page lives. */
export function listen<Message>(method: string, onMessage: (message: Message) => void): Promise<void> {
  return invoke(method, { channel: new Channel(onMessage) });
}
