type Searchable = { name: string; description?: string; target?: string };

/** Returns the items that contain every word of the search, in any letter case. */
export function matching<Item extends Searchable>(items: Item[], search: string) {
  const words = search.toLowerCase().split(/\s+/);
  return items.filter(({ name, description = "", target = "" }) => {
    const text = `${name} ${description} ${target}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
