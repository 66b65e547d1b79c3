import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

const FOLDER = process.env.COUNTERSIGN_BINARIES ?? fileURLToPath(new URL("../../target/debug", import.meta.url));

export const APP = resolve(FOLDER, "countersign-app");
export const CLI = resolve(FOLDER, "countersign");
export const EMPTY_WINDOW = resolve(FOLDER, "examples/empty_window");
