import type { Field } from "../backend/types";
import { shortened } from "../kit/text/format";
import { revealInline } from "../kit/text/reveal";
import { literal } from "./argumentRows";
import "./call-preview.css";

const PREVIEW_LENGTH = 160;

const brief = (fields: Field[]) => fields.map(({ name, value }) => `${name}: ${literal(value)}`).join(", ");

/** Shows the start of a call's arguments on one line. `raw` is shown when the arguments could not be parsed. */
export function CallPreview({ fields, raw }: { fields: Field[] | null; raw: string }) {
  const preview = fields ? brief(fields).replace(/\r?\n/g, "↵").replaceAll("\t", "⇥") : raw.replace(/\s+/g, " ");
  return <code className="call-preview truncate muted">{revealInline(shortened(preview, PREVIEW_LENGTH))}</code>;
}
