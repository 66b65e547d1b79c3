import { Plug } from "lucide-react";
import { useOverview } from "../../backend/queries";
import { Button } from "../../kit/Button";
import { Callout } from "../../kit/Callout";
import { openSettings } from "../navigation/navigation";

export function NeedsModel() {
  const hasProvider = !!useOverview().data?.providers.length;
  const connect = (
    <Button icon={Plug} onClick={() => openSettings("Providers")}>
      Connect a real model
    </Button>
  );
  return (
    <Callout tone="accent" title="This agent needs a model" actions={!hasProvider && connect}>
      The rehearsal follows a script, and cannot understand a message.
      {hasProvider && " Choose one from the Rehearsal menu."}
    </Callout>
  );
}
