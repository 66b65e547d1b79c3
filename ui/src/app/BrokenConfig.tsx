import { FileWarning } from "lucide-react";
import type { ApiError } from "../backend/types";
import { Callout } from "../kit/Callout";
import { CopyButton } from "../kit/CopyButton";
import { Placeholder } from "../kit/Placeholder";

export type BrokenConfig = { error: ApiError; path: string };

const TITLE = "There is a mistake in config.toml";

/** The path is shown separately, so it is removed from the start of the message. */
const mistake = ({ error, path }: BrokenConfig) => error.message.replace(`${path}, line`, "Line");

export function BrokenConfigPage({ error, path }: BrokenConfig) {
  return (
    <Placeholder icon={FileWarning} tone="bad" title={TITLE}>
      <p>No agent runs until it is mended. There is no need to restart.</p>
      <Callout tone="bad">{mistake({ error, path })}</Callout>
      <p className="row">
        <code>{path}</code>
        <CopyButton text={path} label="Copy the path" />
      </p>
    </Placeholder>
  );
}

export function BrokenConfigBanner({ error, path }: BrokenConfig) {
  return (
    <Callout tone="bad" icon={FileWarning} title={TITLE}>
      <p>{mistake({ error, path })}</p>
      <p className="muted">
        No agent runs until <code>{path}</code> is mended.
      </p>
    </Callout>
  );
}
