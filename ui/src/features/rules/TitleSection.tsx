import { Plus, X } from "lucide-react";
import { useState } from "react";
import { Button } from "../../kit/Button";
import { Input } from "../../kit/Field";
import { Section } from "../../kit/Section";
import type { RulesEditing } from "./editing";
import { plainText } from "./FieldOptions";
import { readPath } from "./path";
import { firstTitle, joinTitle, splitTitle, withoutBraces } from "./title";
import { labelOf } from "./words";

export function TitleSection({ rules: { tool, draft, change } }: { rules: RulesEditing }) {
  const [wantsText, setWantsText] = useState(false);
  const title = draft.title ?? "";
  const parts = splitTitle(title);
  const set = (title: string) => change({ title: title || null });
  const addAmount = () => set(title ? `${title.trimEnd()} {amount}` : firstTitle(tool, draft));

  return (
    <Section
      title="Title"
      hint="The sentence on a call's card. Click a field on the right to add it."
      actions={
        draft.amount &&
        !title.includes("{amount}") && (
          <Button icon={Plus} onClick={addAmount}>
            Add the amount
          </Button>
        )
      }
    >
      <div className="condition stack">
        {parts && !wantsText ? (
          <Parts parts={parts} onChange={(parts) => set(joinTitle(parts))} />
        ) : (
          <Input
            aria-label="Title as text"
            className="code-input"
            value={title}
            onChange={(event) => {
              setWantsText(true);
              set(event.target.value);
            }}
          />
        )}
        {parts && (
          <button type="button" className="text-link" onClick={() => setWantsText(!wantsText)}>
            {wantsText ? "Show its fields" : "Edit it as text"}
          </button>
        )}
      </div>
    </Section>
  );
}

/** Shows each expression as a chip, with a box for words on either side of it. */
function Parts({ parts, onChange }: { parts: string[]; onChange: (parts: string[]) => void }) {
  function words(text: string, at: number) {
    return (
      <span key={at} className="title-words" data-text={text}>
        <input
          aria-label={`Words ${at / 2 + 1} of the title`}
          size={1}
          placeholder={parts.length === 1 ? "Without a title, the card shows the tool's name" : undefined}
          value={text}
          onChange={(event) => onChange(parts.with(at, withoutBraces(event.target.value)))}
        />
      </span>
    );
  }

  function chip(cel: string, at: number) {
    const path = readPath(cel);
    const label = plainText(path ? labelOf(path) : cel);
    const remove = () => onChange(parts.toSpliced(at - 1, 3, `${parts[at - 1]}${parts[at + 1]}`));
    return (
      <span key={at} className="title-chip">
        <span className="truncate">{label}</span>
        <button type="button" aria-label={`Take ${label} out of the title`} onClick={remove}>
          <X />
        </button>
      </span>
    );
  }

  return <div className="title-parts">{parts.map((part, at) => (at % 2 === 0 ? words : chip)(part, at))}</div>;
}
