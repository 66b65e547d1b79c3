import { useQuery } from "@tanstack/react-query";
import { type FormEvent, useState } from "react";
import { cache } from "../../backend/cache";
import { backend } from "../../backend/methods";
import type { TelemetryView } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Badge } from "../../kit/Badge";
import { Button } from "../../kit/Button";
import { Callout, ErrorCallout } from "../../kit/Callout";
import { Option, TextField } from "../../kit/Field";
import { Lead } from "../../kit/Page";
import { Loaded } from "../../kit/Placeholder";
import { Section } from "../../kit/Section";

const queryKey = ["config", "telemetry"];

export function Telemetry() {
  const query = useQuery({ queryKey, queryFn: backend.telemetry });
  return (
    <>
      <Lead text="Countersign can send the spans of each turn to an OpenTelemetry receiver of your choice. There is no other telemetry." />
      <Loaded query={query}>{(view) => <Export {...view} />}</Loaded>
    </>
  );
}

function Export(view: TelemetryView) {
  const [edits, setEdits] = useState<{ endpoint?: string; content?: boolean }>({});
  const { endpoint = view.endpoint ?? "", content = view.content } = edits;
  const { run, busy, error } = useAction();

  function save(event: FormEvent) {
    event.preventDefault();
    run(async () => {
      await backend.setTelemetry(endpoint.trim() || null, content);
      await cache.refetchQueries({ queryKey });
      setEdits({});
    });
  }

  const state = view.is_on ? (view.sends_content ? "On, with message text" : "On, without message text") : "Off";
  return (
    <Section
      title="Export spans"
      hint="Over OTLP/HTTP, in the GenAI conventions."
      actions={
        <span role="status">
          <Badge tone={view.is_on ? "good" : "neutral"}>{state}</Badge>
        </span>
      }
    >
      <Overrides {...view} />
      {view.is_on && view.failure && (
        <Callout tone="bad" title="The last export failed">
          {view.failure}
        </Callout>
      )}
      <form className="stack" onSubmit={save}>
        <TextField
          label="Receiver's address"
          placeholder="http://localhost:4318"
          hint="Leave it empty to send nothing, unless the standard OTEL_ variables ask for it."
          value={endpoint}
          onChange={(event) => setEdits({ ...edits, endpoint: event.target.value })}
        />
        <Option
          label="Include message text"
          hint="Messages, arguments and results go to the receiver too. Keys never do."
          checked={content}
          onChange={(event) => setEdits({ ...edits, content: event.target.checked })}
        />
        <ErrorCallout error={error} />
        <Button type="submit" look="primary" busy={busy}>
          Save
        </Button>
      </form>
    </Section>
  );
}

function Overrides({ overridden_by, is_on, content, sends_content }: TelemetryView) {
  const overridesText = is_on && content !== sends_content;
  if (!overridden_by && !overridesText) return null;
  return (
    <Callout tone="warn" title="The environment overrides this page">
      {overridden_by && (
        <p>
          <code>{overridden_by}</code> {is_on ? "sets the address." : "turns the export off."}
        </p>
      )}
      {overridesText && (
        <p>
          <code>OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT</code> turns message text{" "}
          {sends_content ? "on" : "off"}.
        </p>
      )}
    </Callout>
  );
}
