import { useState } from "react";
import type { Script, ToolInfo } from "../../backend/types";
import { Dialog } from "../../kit/Dialog";
import { CodeField, TextField } from "../../kit/Field";
import { Fold } from "../../kit/Fold";
import { TextBlock } from "../../kit/TextBlock";

type Props = { tools: ToolInfo[]; play: (script: Script) => Promise<void>; onClose: () => void };

export function PlayTheModel({ tools, play, onClose }: Props) {
  const [tool, setTool] = useState((tools.find((it) => it.gated) ?? tools[0])?.name ?? "");
  const [raw, setRaw] = useState("");
  const schema = tools.find((it) => it.name === tool)?.schema;
  const names = tools.map((it) => it.name).join(", ");

  return (
    <Dialog
      title="Play the model"
      description="Write a call as a model would. It goes through the real checks and gate, and runs if it passes them."
      confirm="Ask for this call"
      onSubmit={() => play({ type: "call", tool, arguments: raw })}
      onClose={onClose}
    >
      <TextField
        label="Tool"
        className="code-input"
        hint={`This agent has ${names || "none"}. You can also invent one.`}
        required
        value={tool}
        onChange={(event) => setTool(event.target.value)}
      />
      <CodeField
        label="Arguments"
        hint="They are taken exactly as typed, broken JSON too."
        placeholder={'{"name": "value"}'}
        rows={5}
        value={raw}
        onChange={(event) => setRaw(event.target.value)}
      />
      {schema && (
        <Fold summary="What this tool accepts">
          <TextBlock title="Schema" text={JSON.stringify(schema, null, 2)} />
        </Fold>
      )}
    </Dialog>
  );
}
