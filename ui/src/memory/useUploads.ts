import { useRef, useState } from "react";
import { backend } from "../backend/commands";
import { toProblem } from "../backend/problem";
import { readAttachment } from "../backend/readAttachment";
import type { Problem } from "../backend/types";

/** A file on its way in, or one that did not get in. */
export type Upload = { id: number; name: string; problem: Problem | null };

export type Uploads = ReturnType<typeof useUploads>;

/** Adds files one after another, so that only one is in memory at a time, and one that fails stops no other. */
export function useUploads(agent: string) {
  const [files, setFiles] = useState<Upload[]>([]);
  const line = useRef({ count: 0, last: Promise.resolve() });
  const dismiss = (id: number) => setFiles((all) => all.filter((it) => it.id !== id));

  async function upload(id: number, file: File) {
    try {
      await backend.addDocument(agent, await readAttachment(file));
      dismiss(id);
    } catch (thrown) {
      setFiles((all) => all.map((it) => (it.id === id ? { ...it, problem: toProblem(thrown) } : it)));
    }
  }

  function add(chosen: File[]) {
    for (const file of chosen) {
      const id = ++line.current.count;
      setFiles((all) => [
        ...all.filter((it) => it.name !== file.name || !it.problem),
        { id, name: file.name, problem: null },
      ]);
      line.current.last = line.current.last.then(() => upload(id, file));
    }
  }

  return { files, add, dismiss };
}
