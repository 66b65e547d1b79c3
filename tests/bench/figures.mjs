const shown = (number, unit) => `${number.toLocaleString("en-US", { maximumSignificantDigits: 3 })} ${unit}`;

export function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Runs each measure once a round, so that a busy moment affects them all alike. Returns the samples of each. */
export async function interleaved(rounds, measures) {
  const samples = measures.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [position, measure] of measures.entries()) samples[position].push(await measure());
  }
  return samples;
}

/** Makes a result that passes if one figure is at most `target` times another. */
export const ratio = (what, measured, against, unit, target) => ({
  cells: [what, shown(measured, unit), shown(against, unit), (measured / against).toFixed(2), `at most ${target}`],
  holds: measured / against <= target,
});

/** Makes a result that passes if the figure is at most `target`. */
export const limit = (what, measured, unit, target) => ({
  cells: [what, shown(measured, unit), "", "", `at most ${shown(target, unit)}`],
  holds: measured <= target,
});

/** Writes the rows as a Markdown table with aligned columns. */
export function table(rows) {
  const head = ["What", "Measured", "Against", "Ratio", "Target", "Holds"];
  const body = rows.map(({ cells, holds }) => [...cells, holds ? "yes" : "NO"]);
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((cells) => cells[column].length)));
  return [head, widths.map((width) => "-".repeat(width)), ...body]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`)
    .join("\n");
}
