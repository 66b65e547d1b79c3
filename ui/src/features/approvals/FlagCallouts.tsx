import { Flag as FlagIcon, Info } from "lucide-react";
import type { DuplicateView, Flag } from "../../backend/types";
import { flagText, isWarning } from "../../calls/flags";
import { Callout } from "../../kit/Callout";
import { Revealed } from "../../kit/text/Revealed";
import { Duplicate } from "./Duplicate";

type Props = { flags: Flag[]; duplicate: DuplicateView | null; session: string };

export function FlagCallouts({ flags, duplicate, session }: Props) {
  return flags.map((flag) => {
    const look = isWarning(flag)
      ? ({ tone: "bad", icon: FlagIcon } as const)
      : ({ tone: "neutral", icon: Info } as const);
    const text = flagText(flag);
    return flag.kind === "duplicate" && duplicate ? (
      <Duplicate key={text} {...look} says={text} duplicate={duplicate} session={session} />
    ) : (
      <Callout key={text} {...look}>
        <Revealed text={text} />
      </Callout>
    );
  });
}
