import { Dialog as Radix } from "radix-ui";
import { type FormEvent, type ReactNode, useState } from "react";
import { useAction } from "../backend/useAction";
import { Button } from "./Button";
import { ProblemCallout } from "./Callout";
import "./dialog.css";

type Props = {
  title: string;
  description: ReactNode;
  /** The word on the button that submits. */
  confirm: string;
  danger?: boolean;
  /** For a long text. */
  wide?: boolean;
  /** The dialog closes if this succeeds, and shows its problem if not. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
};

/** A modal form. It is open for as long as it is rendered. What it has submitted can no longer be cancelled. */
export function Dialog({ title, description, confirm, danger, wide, onSubmit, onClose, children }: Props) {
  const action = useAction();
  const [opener] = useState(document.activeElement);

  function submit(event: FormEvent) {
    event.preventDefault();
    action.run(() => onSubmit().then(onClose));
  }

  return (
    <Radix.Root open onOpenChange={() => action.busy || onClose()}>
      <Radix.Portal>
        <Radix.Overlay className="scrim">
          <Radix.Content
            className="dialog floating"
            data-wide={wide}
            onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          >
            <form className="stack" onSubmit={submit}>
              <header>
                <Radix.Title>{title}</Radix.Title>
                <Radix.Description className="muted">{description}</Radix.Description>
              </header>
              {children}
              <ProblemCallout problem={action.problem} />
              <footer className="row">
                <Button className="push" disabled={action.busy} onClick={onClose}>
                  Cancel
                </Button>
                <Button type="submit" look={danger ? "danger" : "primary"} busy={action.busy}>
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
