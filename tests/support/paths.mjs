import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const FOLDER = process.env.COUNTERSIGN_BINARIES ?? inProject("target/debug");

export const APP = resolve(FOLDER, "countersign-app");
export const CLI = resolve(FOLDER, "countersign");
export const EMPTY_WINDOW = resolve(FOLDER, "examples/empty_window");
