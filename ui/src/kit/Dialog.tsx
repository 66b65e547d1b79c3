import { Dialog as Radix } from "radix-ui";
import { type FormEvent, type ReactNode, type RefObject, useState } from "react";
import { useAction } from "../backend/useAction";
import { Button } from "./Button";
import { Callout, ErrorCallout } from "./Callout";
import "./dialog.css";

type Props = {
  title: string;
  description: ReactNode;
  /** This is the word on the submit button. */
  confirm: string;
  danger?: boolean;
  /** A wide dialog has room for a long text. */
  wide?: boolean;
  /** The dialog holds typed text, which one stray key or click must not discard. */
  unsaved?: boolean;
  /** The dialog cannot be submitted for now. */
  held?: boolean;
  /** This element gets the focus when the dialog closes. It is needed if the control that opened the dialog is gone. */
  focusAfter?: RefObject<Element | null>;
  /** The dialog closes if this succeeds, and shows the error if it fails. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
};

/** A dialog is a modal form, which is open for as long as it is rendered. It cannot be cancelled while it submits. */
export function Dialog({
  title,
  description,
  confirm,
  danger,
  wide,
  unsaved,
  held,
  focusAfter,
  onSubmit,
  onClose,
  children,
}: Props) {
  const action = useAction();
  const [opener] = useState(document.activeElement);
  const [warned, setWarned] = useState(false);

  function dismiss() {
    if (action.busy) return;
    if (unsaved && !warned) setWarned(true);
    else onClose();
  }

  function giveFocusBack() {
    const next = focusAfter?.current ?? opener;
    if (next instanceof HTMLElement) next.focus();
  }

  function noteChange() {
    setWarned(false);
    action.clearError();
  }

  function submit(event: FormEvent) {
    event.preventDefault();
    if (!held) action.run(() => onSubmit().then(onClose));
  }

  return (
    <Radix.Root open onOpenChange={dismiss}>
      <Radix.Portal>
        <Radix.Overlay className="scrim">
          <Radix.Content className="dialog floating" data-wide={wide} onCloseAutoFocus={giveFocusBack}>
            <form className="stack" onSubmit={submit} onChange={noteChange}>
              <header>
                <Radix.Title>{title}</Radix.Title>
                <Radix.Description className="muted">{description}</Radix.Description>
              </header>
              {children}
              {warned && <Callout tone="warn">What you typed is not saved. Press Esc again to drop it.</Callout>}
              <ErrorCallout error={action.error} />
              <footer className="row">
                <Button className="push" disabled={action.busy} onClick={onClose}>
                  Cancel
                </Button>
                <Button type="submit" look={danger ? "danger" : "primary"} busy={action.busy} aria-disabled={held}>
                  {confirm}
                </Button>
              </footer>
            </form>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
