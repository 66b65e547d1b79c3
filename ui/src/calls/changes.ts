import type { Field, FieldValue } from "../backend/types";
import { writeExact } from "../kit/json/exactJson";
import { membersOf } from "./argumentRows";

/** `before` or `after` is null where the value is absent. */
export type Change = { pointer: string; path: string; before: FieldValue | null; after: FieldValue | null };

/** Finds the innermost values in which two sets of arguments differ. */
export function changes(before: Field[], after: Field[], within: string[] = []): Change[] {
  const byPointer = (fields: Field[]) => new Map(fields.map((it) => [it.pointer, it]));
  const old = byPointer(before);
  const fresh = byPointer(after);

  return [...new Set([...old.keys(), ...fresh.keys()])].flatMap((pointer) => {
    const was = old.get(pointer)?.value ?? null;
    const is = fresh.get(pointer)?.value ?? null;
    const names = [...within, (old.get(pointer) ?? fresh.get(pointer))?.name ?? ""];
    if ((was?.type === "object" || was?.type === "array") && is?.type === was.type) {
      return changes(membersOf(was), membersOf(is), names);
    }
    return was && is && writeExact(was) === writeExact(is)
      ? []
      : [{ pointer, path: names.join("."), before: was, after: is }];
  });
}
