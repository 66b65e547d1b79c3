import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { backend } from "../../backend/methods";
import type { ToolRow } from "../../backend/types";
import { optionsOf, Select } from "../../kit/Field";
import { Loaded } from "../../kit/Placeholder";
import { Section } from "../../kit/Section";
import { TextBlock } from "../../kit/TextBlock";
import { plural } from "../../kit/text/format";
import { FORMATS } from "../models/providers";

export function Definitions({ tool }: { tool: ToolRow }) {
  const [format, setFormat] = useState("openai-chat");
  const definitions = useQuery({
    queryKey: ["catalog", "definitions", tool.name],
    queryFn: () => backend.definitions(tool.name),
  });
  const choice = (
    <Select aria-label="Format" value={format} onChange={(event) => setFormat(event.target.value)}>
      {optionsOf(FORMATS)}
    </Select>
  );
  return (
    <Section
      title="As a model gets it"
      hint={`About ${plural(tool.tokens, "token")} in each request.`}
      actions={choice}
    >
      <Loaded query={definitions}>
        {(all) => <TextBlock title="Definition" text={all.find((it) => it.format === format)?.text ?? ""} />}
      </Loaded>
    </Section>
  );
}
