import { useEffect, useState } from "react";
import { backend } from "../backend/methods";
import { listen } from "../backend/transport";
import { useNavigation } from "../features/navigation/navigation";
import { Dialog } from "../kit/Dialog";

/** Asks before the window closes on an editor's unsaved changes. */
export function CloseQuestion() {
  const unsaved = useNavigation((it) => it.unsaved);
  const [asked, setAsked] = useState(false);

  useEffect(() => {
    function onClose(): Promise<void> {
      if (!useNavigation.getState().unsaved) return backend.quit();
      setAsked(true);
      // The shell lets the page intercept only one close, so that a hung page cannot keep the window open. So we ask
      // again.
      return listen("guard_close", onClose);
    }
    if (unsaved) listen("guard_close", onClose);
  }, [unsaved]);

  if (!asked) return null;
  return (
    <Dialog
      title="Quit without saving?"
      description="Your changes on this page have not been saved."
      confirm="Discard and quit"
      danger
      onSubmit={backend.quit}
      onClose={() => setAsked(false)}
    />
  );
}
