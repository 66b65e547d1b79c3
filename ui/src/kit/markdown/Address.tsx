import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import { CopyButton } from "../CopyButton";
import { Revealed } from "../text/Revealed";
import "./address.css";

/**
 * Shows a link's address and never opens it. With a real `href`, the web view would connect to the host even if
 * navigation is refused.
 */
export function Address({ address, children }: { address: string; children: ReactNode }) {
  return (
    <Popover.Root>
      <Popover.Trigger className="address" title={address}>
        {children}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="address-card floating" aria-label="Address" sideOffset={4} collisionPadding={12}>
          <div className="row">
            <code>
              <Revealed text={address} />
            </code>
            <CopyButton text={address} label="Copy address" />
          </div>
          <p className="muted">Links from a model are not opened here. Copy this one if you trust it.</p>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
