import { toApiError } from "../../backend/apiError";
import { useAgent } from "../../backend/queries";
import type { Connection } from "../../backend/types";
import { Button } from "../../kit/Button";
import { Callout, ErrorCallout } from "../../kit/Callout";
import { plural, readableName } from "../../kit/text/format";
import { ModelPicker } from "../models/ModelPicker";
import { openAgents, openSession, pickAgent } from "../navigation/navigation";

export function ConnectionResult({ connection, error }: { connection?: Connection; error: unknown }) {
  const desk = useAgent(connection?.desk?.agent);
  if (error) return <ErrorCallout error={toApiError(error)} title="Not connected" />;
  if (!connection) return null;

  const title = `Connected. It lists ${plural(connection.models.length, "model")}.`;
  if (!desk) {
    return (
      <Callout tone="good" title={title} actions={<Button onClick={() => openAgents()}>Choose a model</Button>}>
        Any agent can use it.
      </Callout>
    );
  }

  const startChat = () => {
    pickAgent(desk.name);
    openSession(null);
  };
  const actions = (
    <>
      <ModelPicker agent={desk} />
      <Button look="primary" onClick={startChat}>
        Start a chat
      </Button>
    </>
  );
  return (
    <Callout tone="good" title={title} actions={actions}>
      {`${readableName(desk.name)} now uses ${desk.model}, unless you pick another.`}
    </Callout>
  );
}
