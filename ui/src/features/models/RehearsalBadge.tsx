import { Drama } from "lucide-react";
import { Badge } from "../../kit/Badge";

/** The rehearsal is the built-in provider that plays scripted scenes. It has one model. */
export const REHEARSAL = { provider: "rehearsal", model: "scenes" };

export const isRehearsal = ({ provider }: { provider: string }) => provider === REHEARSAL.provider;

export function RehearsalBadge() {
  return (
    <Badge tone="accent" icon={Drama} title="A script plays the model. The checks and the gate are real.">
      Rehearsal
    </Badge>
  );
}
