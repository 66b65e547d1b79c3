import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

export const filesHolding = (text, folder) =>
  readdirSync(folder, { recursive: true }).filter((name) => {
    const path = join(folder, name);
    return statSync(path, { throwIfNoEntry: false })?.isFile() && readFileSync(path).includes(text);
  });

/** This function runs in the page. It returns all the text in which a secret could be left. */
export function everythingInThePage() {
  const fields = [...document.querySelectorAll("input, textarea")].map((field) => field.value);
  return JSON.stringify([document.documentElement.outerHTML, fields, { ...localStorage }, { ...sessionStorage }]);
}
