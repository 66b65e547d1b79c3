import type { FieldValue } from "../backend/types";
import { Revealed } from "../kit/text/Revealed";

/** Shows a value without JSON's signs. Our own words are in italics, so that no text can pass for one of them. */
export function PlainValue({ value }: { value: FieldValue }) {
  switch (value.type) {
    case "string":
      return /^ *$/.test(value.value) ? <i>Blank</i> : <Revealed text={value.value} allowed={"\n"} />;
    case "number":
      return value.value;
    case "boolean":
      return <i>{value.value ? "Yes" : "No"}</i>;
    case "null":
      return <i>No value</i>;
    case "array":
    case "object":
      return <i>None</i>;
  }
}
