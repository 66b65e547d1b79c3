import { useState } from "react";
import { cache } from "../../backend/cache";
import { backend } from "../../backend/methods";
import type { ProviderInfo } from "../../backend/types";
import { Dialog } from "../../kit/Dialog";
import { TextField } from "../../kit/Field";

type Props = { provider: ProviderInfo; onClose: () => void };

export function MoveProviderDialog({ provider, onMoved, onClose }: Props & { onMoved: () => void }) {
  const [address, setAddress] = useState(provider.base_url);
  return (
    <Dialog
      title={`Change the address of ${provider.name}`}
      description="A saved key does not follow to another host or port. You would save it again."
      confirm="Change"
      onSubmit={() => backend.moveProvider(provider.name, address.trim()).then(onMoved)}
      onClose={onClose}
    >
      <TextField label="Address" required value={address} onChange={(event) => setAddress(event.target.value)} />
    </Dialog>
  );
}

export function RemoveProviderDialog({ provider, onClose }: Props) {
  async function remove() {
    await backend.removeProvider(provider.name);
    cache.removeQueries({ queryKey: ["provider", provider.name] });
  }

  return (
    <Dialog
      title={`Remove ${provider.name}?`}
      description="Its saved key is removed too. Agents that use it go back to the rehearsal. Your chats stay."
      confirm="Remove"
      danger
      onSubmit={remove}
      onClose={onClose}
    />
  );
}
