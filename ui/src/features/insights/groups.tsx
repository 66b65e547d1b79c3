import { useState } from "react";
import type { Figures, InsightFilter } from "../../backend/types";
import { Button } from "../../kit/Button";
import { revealInline } from "../../kit/text/reveal";

const FIRST_ROWS = 8;

/** `groups` holds the figures of each tool, or of each model. */
export type GroupsProps = { groups: [string, Figures][]; period: InsightFilter };

export const groupLabel = (name: string) => revealInline(name) || "unnamed tool";

export function GroupName({ by, name }: { by: "tool" | "model"; name: string }) {
  const Tag = by === "tool" ? "code" : "span";
  return (
    <Tag className="group-name truncate" title={groupLabel(name)}>
      {groupLabel(name)}
    </Tag>
  );
}

/** Returns the top rows of a ranking, and a button that shows the rest. */
export function useFirstRows<Row>(all: Row[]) {
  const [isWhole, setWhole] = useState(false);
  return {
    rows: isWhole ? all : all.slice(0, FIRST_ROWS),
    more: all.length > FIRST_ROWS && (
      <Button look="quiet" onClick={() => setWhole(!isWhole)}>
        {isWhole ? "Show fewer" : `Show all ${all.length}`}
      </Button>
    ),
  };
}
