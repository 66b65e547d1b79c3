import { Command } from "cmdk";
import type { HitKind, SearchHit, SessionId } from "../../backend/types";
import { day, readableName } from "../../kit/text/format";
import { revealInline } from "../../kit/text/reveal";
import "../../calls/quoted.css";

const KINDS: Record<HitKind, string> = {
  title: "Name",
  message: "You",
  reply: "Reply",
  call: "Call",
  result: "Result",
};

export const hitValue = (session: SessionId, position: number) => `${session} ${position}`;

type Props = { hits: [SearchHit, ...SearchHit[]]; onChoose: (hit: SearchHit) => void };

export function ChatHits({ hits, onChoose }: Props) {
  const [{ session, title, agent, at }] = hits;
  const heading = (
    <>
      <strong className="truncate">{title}</strong>
      <span className="push">{`${readableName(agent)} · ${day(at)}`}</span>
    </>
  );
  return (
    <Command.Group value={session} heading={heading}>
      {hits.map((hit, position) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: hits have no id, and never move
        <Command.Item key={position} className="hit" value={hitValue(session, position)} onSelect={() => onChoose(hit)}>
          <small>{KINDS[hit.kind]}</small>
          <Excerpt {...hit} />
        </Command.Item>
      ))}
    </Command.Group>
  );
}

const Excerpt = ({ excerpt }: SearchHit) => (
  <p>
    {excerpt.map(({ text, is_match }, position) => {
      const shown = revealInline(text.replace(/\s+/g, " "));
      return is_match ? (
        // biome-ignore lint/suspicious/noArrayIndexKey: fragments have no id, and never move
        <mark key={position} className="matched">
          {shown}
        </mark>
      ) : (
        shown
      );
    })}
  </p>
);
