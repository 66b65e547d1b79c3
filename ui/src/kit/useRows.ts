import { useState } from "react";

let lastKey = 0;

const keyed = <Row>(row: Row) => ({ key: ++lastKey, row });

/** Holds an editor's rows. A row may be blank or repeated while it is typed, which the draft itself could not hold. */
export function useRows<Row>(first: Row[], onChange: (rows: Row[]) => void) {
  const [all, setAll] = useState(() => first.map(keyed));

  function replace(next: typeof all) {
    setAll(next);
    onChange(next.map((it) => it.row));
  }

  return {
    add: (row: Row) => replace([...all, keyed(row)]),
    rows: all.map(({ key, row }, index) => ({
      key,
      row,
      number: index + 1,
      set: (changed: Row) => replace(all.map((it) => (it.key === key ? { key, row: changed } : it))),
      remove: () => replace(all.filter((it) => it.key !== key)),
    })),
  };
}

export function repeatedName(names: string[]) {
  const twice = names.find((name, at) => name && names.indexOf(name) < at);
  return twice && `“${twice}” is there twice.`;
}
