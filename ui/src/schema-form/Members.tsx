import { pointerBelow } from "../calls/exactJson";
import { blankEntry, type Entry, type Member, shapeOfMember } from "./entry";
import { FormField, type Place } from "./FormField";
import { NewMember } from "./NewMember";

type Props = Place & { path?: string; entry: { members: Member[] } };

/** An object's values: those that the schema names, then any others that it was given. */
export function Members({ shape, pointer, faults, path, entry, onChange }: Props) {
  const { members } = entry;
  const properties = shape.kind === "group" ? shape.properties : [];
  const names = new Set([...properties, ...members].map((it) => it.name));

  function set(name: string, entry: Entry) {
    const at = members.findIndex((it) => it.name === name);
    onChange({ kind: "group", members: at < 0 ? [...members, { name, entry }] : members.with(at, { name, entry }) });
  }
  const remove = (name: string) => onChange({ kind: "group", members: members.filter((it) => it.name !== name) });

  return (
    <div className="form-fields">
      {[...names].map((name) => (
        <FormField
          key={name}
          name={name}
          within={path}
          shape={shapeOfMember(shape, name)}
          pointer={pointerBelow(pointer, name)}
          faults={faults}
          entry={members.find((it) => it.name === name)?.entry}
          onChange={(changed) => set(name, changed)}
          onRemove={properties.some((it) => it.name === name && it.required) ? undefined : () => remove(name)}
        />
      ))}
      {shape.kind === "group" && shape.other && (
        <NewMember taken={names} onAdd={(name) => set(name, blankEntry(shapeOfMember(shape, name)))} />
      )}
    </div>
  );
}
