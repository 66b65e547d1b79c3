import { mkdtempSync, openSync, readSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startDisplay } from "../support/display.mjs";

const [WIDTH, HEIGHT] = [1440, 900];
/** The sampled rows are closer together than a line of text is high, so no line is missed. */
const ROWS_APART = 6;

/** A strip is 8 pixels wide. */
const STRIP_BYTES = 32;

/** Two rows count as alike if they differ in one narrow strip at most, where a caret blinks or a scroll bar fades. */
function isAlike(row, other) {
  if (row.equals(other)) return true;
  const afterStrip = row.findIndex((byte, at) => byte !== other[at]) + STRIP_BYTES;
  return row.subarray(afterStrip).equals(other.subarray(afterStrip));
}

/** Starts a separate display, whose pixels can be read without slowing the programs on it. */
export async function startScreen() {
  const folder = mkdtempSync(join(tmpdir(), "countersign-screen-"));
  const display = await startDisplay(`${WIDTH}x${HEIGHT}`, ["-fbdir", folder, "-nocursor"]);

  // The file is in the XWD format: a header, a table of colours, and the rows.
  const file = openSync(join(folder, "Xvfb_screen0"));
  const header = Buffer.alloc(80);
  readSync(file, header);
  const rowBytes = header.readUInt32BE(48);
  const firstRow = header.readUInt32BE(0) + 12 * header.readUInt32BE(76);

  function readRow(y, row = Buffer.alloc(rowBytes)) {
    readSync(file, row, 0, rowBytes, firstRow + y * rowBytes);
    return row;
  }
  const scratch = Buffer.alloc(rowBytes);

  return {
    env: { DISPLAY: display.name },
    picture: () => Array.from({ length: HEIGHT / ROWS_APART }, (_, at) => readRow(at * ROWS_APART)),
    shows: (picture) => picture.every((row, at) => isAlike(row, readRow(at * ROWS_APART, scratch))),
    async end() {
      await display.end();
      rmSync(folder, { recursive: true });
    },
  };
}
