import { Braces, TextCursorInput } from "lucide-react";
import type { SchemaError } from "../../backend/types";
import { Button } from "../Button";
import { indented, parseExact } from "../json/exactJson";
import { FaultList, FormField, Members } from "./FormField";
import { type FormValue, formValueOf, writeFormValue } from "./formValue";
import type { Shape } from "./shape";
import "./schema-form.css";

type Props = {
  title: string;
  shape: Shape;
  formValue: FormValue;
  faults: SchemaError[];
  onChange: (formValue: FormValue) => void;
};

/** Converts the arguments from a form to JSON, or back. Returns null while they cannot be parsed. */
function inOtherView(shape: Shape, formValue: FormValue): FormValue | null {
  const { json } = writeFormValue(formValue);
  if (json === null) return null;
  if (formValue.kind === "group") return { kind: "json", text: indented(json) };
  const value = parseExact(json);
  return value?.type === "object" ? formValueOf(shape, value) : null;
}

/** Edits a tool's arguments as a form or as JSON. It has no `<form>` element, so Enter submits nothing. */
export function SchemaForm({ title, shape, formValue, faults, onChange }: Props) {
  const isForm = formValue.kind === "group";
  const other = inOtherView(shape, formValue);
  const place = { shape, pointer: "", faults, onChange };

  return (
    <div className="schema-form stack">
      <div className="row">
        <h3>{title}</h3>
        {shape.kind === "group" && (
          <Button
            look="quiet"
            className="push"
            icon={isForm ? Braces : TextCursorInput}
            aria-disabled={!other}
            title={other ? undefined : "First mend what is marked"}
            onClick={() => other && onChange(other)}
          >
            {isForm ? "Edit as JSON" : "Edit as a form"}
          </Button>
        )}
      </div>
      {isForm ? (
        <>
          <Members {...place} formValue={formValue} />
          <FaultList faults={faults.filter((it) => it.pointer === "")} pointer="" />
        </>
      ) : (
        <FormField {...place} name="JSON" formValue={formValue} />
      )}
    </div>
  );
}
