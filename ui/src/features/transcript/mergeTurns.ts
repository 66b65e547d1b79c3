import { replaceEqualDeep } from "@tanstack/react-query";

type Turn = {
  number: number;
  steps_left_out: number;
  steps: unknown[];
  summary_requests: { request: number }[];
  checkpoints: { seq: number }[];
};

function joined<Item>(known: Item[], fresh: Item[], seqOf: (item: Item) => number) {
  const bySeq = new Map([...known, ...fresh].map((item) => [seqOf(item), item]));
  return [...bySeq.values()].sort((a, b) => seqOf(a) - seqOf(b));
}

/**
 * A new read of a long turn has only its last steps. The known earlier steps are kept, unless that would leave a gap.
 */
export function withEarlierSteps<T extends Turn>(known: T | undefined, fresh: T): T {
  const earlier = known ? fresh.steps_left_out - known.steps_left_out : 0;
  if (!known || earlier <= 0 || earlier > known.steps.length) return fresh;
  return {
    ...fresh,
    steps_left_out: known.steps_left_out,
    steps: [...known.steps.slice(0, earlier), ...fresh.steps],
    summary_requests: joined(known.summary_requests, fresh.summary_requests, (it) => it.request),
    checkpoints: joined(known.checkpoints, fresh.checkpoints, (it) => it.seq),
  };
}

/**
 * Merges newly read turns into the known ones. An unchanged turn keeps its identity, so React does not draw it again.
 */
export function mergeTurns<T extends Turn>(known: T[], fresh: T[]) {
  const turns = new Map(known.map((turn) => [turn.number, turn]));
  for (const turn of fresh) {
    const before = turns.get(turn.number);
    turns.set(turn.number, replaceEqualDeep(before, withEarlierSteps(before, turn)));
  }
  // A changed turn that is older than the loaded ones is dropped. It is read again when its page is loaded.
  const sorted = [...turns.values()].sort((a, b) => a.number - b.number);
  return sorted.slice(sorted.findLastIndex((turn) => !turns.has(turn.number - 1)));
}
