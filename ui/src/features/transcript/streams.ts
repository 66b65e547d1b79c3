import { create } from "zustand";

type Stream = { text: string; reasoning: string };

/** A finished step replaces its streamed text, so only the latest streams are kept. */
const KEPT = 64;

/** This map holds the text that has arrived for each request, in every session. */
const arrived = new Map<number, Stream>();

/** Components read a copy that is updated once a frame. Drawing each arrival would fall behind on a slow machine. */
const useStreams = create(() => new Map(arrived));
let isDue = false;

function show() {
  isDue = false;
  useStreams.setState(new Map(arrived), true);
}

export function appendStreamed({ request, text, reasoning }: Stream & { request: number }) {
  const before = arrived.get(request) ?? { text: "", reasoning: "" };
  arrived.delete(request);
  arrived.set(request, { text: before.text + text, reasoning: before.reasoning + reasoning });
  for (const stale of [...arrived.keys()].slice(0, -KEPT)) arrived.delete(stale);
  if (!isDue) requestAnimationFrame(show);
  isDue = true;
}

export const useStream = (request: number) => useStreams((streams) => streams.get(request));
