import type { Attachment } from "./types";

/** The engine refuses larger files, and reading one first would freeze the window. */
const MAX_MIB = 50;

export const readAttachment = (file: File) =>
  new Promise<Attachment>((resolve, reject) => {
    if (file.size > MAX_MIB * 2 ** 20) return reject(`${file.name} is larger than ${MAX_MIB} MiB.`);
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => reject(`${file.name} could not be read.`);
    reader.readAsDataURL(file);
  });
