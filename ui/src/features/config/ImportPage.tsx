import { useQuery } from "@tanstack/react-query";
import { AppWindow, FileUp } from "lucide-react";
import { useState } from "react";
import { backend } from "../../backend/methods";
import type { Import, ImportPreview, Saved } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Button } from "../../kit/Button";
import { ErrorCallout } from "../../kit/Callout";
import { CodeField, TextField } from "../../kit/Field";
import { FileButton } from "../../kit/FileButton";
import { PageBody, TitleBar } from "../../kit/Page";
import { Section } from "../../kit/Section";
import { Tile } from "../../kit/Tile";
import { Preview } from "./Preview";

const FORMATS = {
  mcp: {
    title: "Import MCP servers",
    what: "A list of servers",
    hint: "As Claude Desktop, Cursor and VS Code keep it, or as a server's README gives it.",
    example: '{"mcpServers": {"files": {"command": "npx", "args": […]}}}',
  },
  openapi: {
    title: "Import from OpenAPI",
    what: "An OpenAPI document",
    hint: "Version 3.0 or 3.1, in JSON or YAML. You choose its operations next.",
    example: "openapi: 3.1.0",
  },
  agent: {
    title: "Import an agent",
    what: "An exported agent",
    hint: "It comes with its tools and servers, and without secrets or folders.",
    example: "[agents.support]",
  },
};

type Props = { format: keyof typeof FORMATS; onBack: () => void; onImported: (saved: Saved) => void };

export function ImportPage({ format, onBack, onImported }: Props) {
  const [pasted, setPasted] = useState("");
  // A file can be megabytes, so it stays out of the text area.
  const [file, setFile] = useState<File | null>(null);
  const [baseUrl, setBaseUrl] = useState("");
  const [read, setRead] = useState<{ source: Import; preview: ImportPreview } | null>(null);
  const { run, busy, error } = useAction();
  const { data: apps = [] } = useQuery({
    queryKey: ["server lists"],
    queryFn: backend.serverLists,
    enabled: format === "mcp",
    gcTime: 0,
  });
  const { title, what, hint, example } = FORMATS[format];

  const show = async (source: Import) => setRead({ source, preview: await backend.previewImport(source) });

  function preview(chosen: File | null) {
    setFile(chosen);
    run(async () => {
      const text = chosen ? await chosen.text() : pasted;
      await show(
        format === "openapi" ? { type: format, text, base_url: baseUrl.trim() || null } : { type: format, text },
      );
    });
  }

  return (
    <>
      <TitleBar title={title} onBack={read ? () => setRead(null) : onBack} />
      {read ? (
        <Preview {...read} onImported={onImported} />
      ) : (
        <PageBody>
          {format === "mcp" && apps.length > 0 && (
            <div className="tiles" data-roomy>
              {apps.map((app) => (
                <Tile
                  key={app}
                  icon={AppWindow}
                  title={app}
                  text="Its list is on this computer."
                  onClick={() => run(() => show({ type: "mcp_of", app }))}
                />
              ))}
            </div>
          )}
          <Section
            title={what}
            hint={hint}
            actions={
              <FileButton label="Choose a file" icon={FileUp} onFiles={([chosen]) => chosen && preview(chosen)}>
                Choose a file
              </FileButton>
            }
          >
            <CodeField
              label="Or paste it"
              rows={10}
              placeholder={example}
              hint={file && `${file.name} is chosen. Pasting replaces it.`}
              value={pasted}
              onChange={(event) => {
                setPasted(event.target.value);
                setFile(null);
              }}
            />
            {format === "openapi" && (
              <TextField
                label="Base URL"
                className="code-input"
                placeholder="The document's own"
                hint="Where the calls go, if the document does not say or names another server."
                value={baseUrl}
                onChange={(event) => setBaseUrl(event.target.value)}
              />
            )}
            <ErrorCallout error={error} title="This could not be read" />
            <Button look="primary" busy={busy} disabled={!file && !pasted.trim()} onClick={() => preview(file)}>
              Preview
            </Button>
          </Section>
        </PageBody>
      )}
    </>
  );
}
