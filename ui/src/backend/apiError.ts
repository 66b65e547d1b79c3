import type { ApiError } from "./types";

/** Tauri itself rejects with a bare string, as when a number is out of its type's range. */
export function toApiError(thrown: unknown): ApiError {
  if (typeof thrown === "object" && thrown !== null && "code" in thrown && "message" in thrown) {
    return thrown as ApiError;
  }
  return { code: "usage", message: String(thrown) };
}

export const isAboutKey = ({ code }: ApiError) => code === "missing_key" || code === "wrong_key" || code === "keychain";
