type Searchable = { name: string; description?: string; target?: string };

/** Those that have every word somewhere, whatever its letter case. */
export function matching<Item extends Searchable>(items: Item[], search: string) {
  const words = search.toLowerCase().split(/\s+/);
  return items.filter(({ name, description = "", target = "" }) => {
    const text = `${name} ${description} ${target}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
