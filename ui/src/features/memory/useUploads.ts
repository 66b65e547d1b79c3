import { useRef, useState } from "react";
import { toApiError } from "../../backend/apiError";
import { backend } from "../../backend/methods";
import { readAttachment } from "../../backend/readAttachment";
import type { ApiError, OnNameConflict } from "../../backend/types";

/**
 * An upload is a file that is being added, or that was refused. After a conflict of names, it waits for a person's
 * choice.
 */
export type Upload = { id: number; file: File; error: ApiError | null };

export type Uploads = ReturnType<typeof useUploads>;

/**
 * Adds files one after another, so that only one is in memory at a time. A file that fails does not stop the others.
 */
export function useUploads(agent: string) {
  const [files, setFiles] = useState<Upload[]>([]);
  const line = useRef({ count: 0, last: Promise.resolve() });
  const dismiss = (id: number) => setFiles((all) => all.filter((it) => it.id !== id));

  async function upload(id: number, file: File, onConflict: OnNameConflict) {
    try {
      await backend.addDocument(agent, await readAttachment(file), null, onConflict);
      dismiss(id);
    } catch (thrown) {
      setFiles((all) => all.map((it) => (it.id === id ? { ...it, error: toApiError(thrown) } : it)));
    }
  }

  function enqueue(file: File, onConflict: OnNameConflict) {
    const id = ++line.current.count;
    const isOutdated = (it: Upload) => it.file.name === file.name && it.error && it.error.code !== "conflict";
    setFiles((all) => [...all.filter((it) => !isOutdated(it)), { id, file, error: null }]);
    line.current.last = line.current.last.then(() => upload(id, file, onConflict));
  }

  function add(chosen: File[]) {
    for (const file of chosen) enqueue(file, { type: "refuse" });
  }

  function choose({ id, file }: Upload, onConflict: OnNameConflict) {
    dismiss(id);
    enqueue(file, onConflict);
  }

  return { files, add, choose, dismiss };
}
