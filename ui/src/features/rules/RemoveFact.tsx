import { Trash2 } from "lucide-react";
import { useState } from "react";
import type { ToolEntry } from "../../backend/types";
import { IconButton } from "../../kit/Button";
import { Dialog } from "../../kit/Dialog";
import type { RulesEditing } from "./editing";

type Reader = [name: string, ...expressions: (string | null | undefined)[]];

/** Names the parts of the rules that read a fact. */
function readersOf(name: string, { approval, deny, amount, checks, limits, title, facts }: ToolEntry) {
  const readers: Reader[] = [
    ["the gate", typeof approval === "object" ? approval?.when : null, deny],
    ["the amount", amount?.value, amount?.currency],
    ...checks.map((it, at): Reader => [`check ${at + 1}`, it.holds]),
    ...limits.map((it, at): Reader => [`limit ${at + 1}`, it.sum, it.per]),
    ["the title", title],
    ...Object.entries(facts).map(([other, it]): Reader => [`the fact ${other}`, ...Object.values(it.args)]),
  ];
  const reads = (cel: Reader[1]) =>
    [...(cel ?? "").matchAll(/\bfacts(?:\.|\[["'])(\w+)/g)].some((it) => it[1] === name);
  return readers.filter(([, ...expressions]) => expressions.some(reads)).map(([reader]) => reader);
}

/** Removes a lookup, and asks first if a rule reads its answer. */
export function RemoveFact({ name, rules: { draft, change } }: { name: string; rules: RulesEditing }) {
  const [isAsking, setAsking] = useState(false);
  const readers = readersOf(name, draft);

  async function remove() {
    const { [name]: _removed, ...facts } = draft.facts;
    change({ facts });
  }

  return (
    <>
      <IconButton
        label={`Remove the fact ${name}`}
        icon={Trash2}
        onClick={() => (readers.length > 0 ? setAsking(true) : remove())}
      />
      {isAsking && (
        <Dialog
          title={`Remove the fact ${name}?`}
          description={`It is used by ${new Intl.ListFormat("en").format(readers)}. Whatever uses it must be changed or removed before you can save.`}
          confirm="Remove"
          danger
          onSubmit={remove}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
