import { Plus } from "lucide-react";
import { itemName } from "../calls/argumentRows";
import { pointerBelow } from "../calls/exactJson";
import { Button } from "../kit/Button";
import { blankEntry, type Entry } from "./entry";
import { FormField, type Place } from "./FormField";
import { ANY_JSON } from "./shape";

export function Items({ shape, pointer, faults, path, items, onChange }: Place & { path: string; items: Entry[] }) {
  const itemShape = shape.kind === "list" ? shape.item() : ANY_JSON;
  const set = (changed: Entry[]) => onChange({ kind: "list", items: changed });

  return (
    <div className="form-fields">
      {items.map((item, index) => (
        <FormField
          key={pointerBelow(pointer, index)}
          name={itemName(index)}
          within={path}
          shape={itemShape}
          pointer={pointerBelow(pointer, index)}
          faults={faults}
          entry={item}
          onChange={(changed) => set(items.with(index, changed))}
          onRemove={() => set(items.toSpliced(index, 1))}
        />
      ))}
      <Button icon={Plus} aria-label={`Add an item to ${path}`} onClick={() => set([...items, blankEntry(itemShape)])}>
        Add an item
      </Button>
    </div>
  );
}
