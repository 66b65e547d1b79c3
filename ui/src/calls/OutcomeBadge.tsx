import type { Outcome } from "../backend/types";
import { Badge } from "../kit/Badge";
import { OUTCOMES } from "./outcomes";

export function OutcomeBadge({ outcome }: { outcome: Outcome }) {
  const { word, icon, tone, explanation } = OUTCOMES[outcome];
  return (
    <Badge tone={tone} icon={icon} title={explanation}>
      {word}
    </Badge>
  );
}
