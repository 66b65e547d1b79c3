import type { BodyKind, HttpEntry } from "../../backend/types";
import { optionsOf, SelectField, TextField } from "../../kit/Field";
import type { Editing } from "../config/useEditor";
import { SettingPairs } from "./SettingPairs";
import { SignIn } from "./SignIn";

const METHODS = Object.fromEntries(["GET", "POST", "PUT", "PATCH", "DELETE"].map((it) => [it, it]));
const BODIES = { "": "Automatic", json: "JSON", form: "Form", none: "No body" };

export function HttpFields({ draft, change }: Editing<HttpEntry>) {
  const placed = Object.entries(draft.send).map(([name, place]) => `${name} in the ${place.in}`);
  return (
    <>
      <div className="lead-field">
        <SelectField
          label="Method"
          value={draft.method.toUpperCase()}
          onChange={(event) => change({ method: event.target.value })}
        >
          {optionsOf(METHODS)}
        </SelectField>
        <TextField
          label="URL"
          className="code-input"
          placeholder="https://shop.example/orders/{order_id}"
          hint="A field's name in braces takes its value."
          value={draft.url}
          onChange={(event) => change({ url: event.target.value })}
        />
      </div>
      <SignIn draft={draft} change={change} />
      <div className="lead-field">
        <SelectField
          label="Body"
          value={draft.body ?? ""}
          onChange={(event) => change({ body: (event.target.value as BodyKind) || null })}
        >
          {optionsOf(BODIES)}
        </SelectField>
      </div>
      {placed.length > 0 && <p className="muted">{`It sends ${placed.join(", ")}.`}</p>}
      <SettingPairs noun="Header" pairs={draft.headers} onChange={(headers) => change({ headers })} />
      <SettingPairs noun="Query value" pairs={draft.query} onChange={(query) => change({ query })} />
    </>
  );
}
