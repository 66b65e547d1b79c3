import { useQuery } from "@tanstack/react-query";
import { KeyRound, LoaderCircle } from "lucide-react";
import { useState } from "react";
import { toApiError } from "../../backend/apiError";
import { cache } from "../../backend/cache";
import { backend } from "../../backend/methods";
import type { KeyStatus, ProviderInfo } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Button } from "../../kit/Button";
import { Callout, ErrorCallout } from "../../kit/Callout";
import { KeyForm } from "./KeyForm";

type Props = { provider: ProviderInfo; wanted: boolean; onSaved: () => void; onRemoved: () => void };

export function ProviderKey({ provider, wanted, onSaved, onRemoved }: Props) {
  const { name, base_url, key_variable, needs_key } = provider;
  const [editing, setEditing] = useState(false);
  const { run, busy, error } = useAction();
  const {
    data: status,
    error: readError,
    refetch,
  } = useQuery({
    queryKey: ["provider", name, base_url, "key"],
    queryFn: () => backend.keyStatus(name),
    gcTime: 0,
  });

  const change = (work: Promise<void>, then: () => void) =>
    work
      .then(() => cache.invalidateQueries({ queryKey: ["provider", name] }))
      .then(() => {
        setEditing(false);
        then();
      });

  if (readError) {
    const retry = <Button onClick={() => refetch()}>Try again</Button>;
    return <ErrorCallout error={toApiError(readError)} title="The keychain could not be read" actions={retry} />;
  }
  if (!status) {
    return (
      <p className="row muted" role="status">
        <LoaderCircle /> Asking the keychain. It may want to be unlocked.
      </p>
    );
  }
  if (status.type === "no_keychain") {
    return (
      <Callout
        tone={needs_key ? "warn" : "neutral"}
        icon={KeyRound}
        title="There is no system keychain to save a key in"
      >
        {needs_key ? "Set " : "If this server needs one, set "}
        <code>{key_variable}</code> in the environment and start Countersign again. A key is never written to a file.
        <p className="muted">Reason: {status.reason}</p>
      </Callout>
    );
  }

  const saved = status.type === "keychain" || (status.type === "environment" && status.also_saved);
  const required = needs_key && status.type === "missing";
  return (
    <>
      {editing || required ? (
        <KeyForm
          focus={editing || wanted}
          busy={busy}
          onSave={(key) => run(() => change(backend.saveKey(name, key), onSaved))}
          onCancel={required ? undefined : () => setEditing(false)}
        />
      ) : (
        <div className="row">
          <KeyRound className="muted" />
          <span>{describeKeySource(status, key_variable)}</span>
          <span className="push" />
          {status.type !== "environment" && (
            <Button onClick={() => setEditing(true)}>{saved ? "Replace key" : "Add a key"}</Button>
          )}
          {saved && (
            <Button busy={busy} onClick={() => run(() => change(backend.removeKey(name), onRemoved))}>
              Remove key
            </Button>
          )}
        </div>
      )}
      <ErrorCallout error={error} />
    </>
  );
}

function describeKeySource(status: Exclude<KeyStatus, { type: "no_keychain" }>, variable: string) {
  switch (status.type) {
    case "keychain":
      return "Its key is in the system keychain.";
    case "environment":
      return `Its key comes from ${variable}${status.also_saved ? ", and the one in the keychain is not used" : ""}.`;
    case "missing":
      return "No key is saved. A server of your own may need none.";
  }
}
