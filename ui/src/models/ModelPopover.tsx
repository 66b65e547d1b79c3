import { Popover } from "radix-ui";
import { lazy, type ReactElement, Suspense, useState } from "react";
import type { ModelChoice } from "./ModelMenu";
import "./model-picker.css";

const ModelMenu = lazy(() => import("./ModelMenu"));

/** The menu of models, under the button that is its child. */
export function ModelPopover({ agent, onPick, children }: ModelChoice & { children: ReactElement }) {
  const [open, setOpen] = useState(false);
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger asChild>{children}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="model-menu floating"
          aria-label="Models"
          align="end"
          sideOffset={6}
          collisionPadding={12}
        >
          <Suspense>
            <ModelMenu agent={agent} onPick={onPick} onDone={() => setOpen(false)} />
          </Suspense>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
