import { ListChecks, Type } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { Fragment, useState } from "react";
import type { CheckEntry } from "../../backend/types";
import { SearchBox } from "../../kit/LongList";
import { Revealed } from "../../kit/text/Revealed";
import { matching } from "../../kit/text/search";
import { MAX_CHECKS } from "./ChecksSection";
import type { RulesEditing } from "./editing";
import { newCheck } from "./edits";
import { plainText } from "./FieldOptions";
import { isArgument, isSingle, type RuleField } from "./fields";
import { guessChecks, tellingFields } from "./guesses";
import { firstTitle, titleWith } from "./title";
import { labelOf } from "./words";
import "../../kit/menu.css";

type Props = { rules: RulesEditing; onCheck: (check: CheckEntry) => void };

const FIRST_SHOWN = 10;

/** Lists the fields of the call or of one fact, the most telling first. Each opens a menu of what to do with it. */
export function FieldList({ name, fields, rules, onCheck }: Props & { name: string; fields: RuleField[] }) {
  const [search, setSearch] = useState<string | null>(null);
  const telling = tellingFields(fields, rules);
  const rows = fields
    .map((field) => ({
      field,
      name: labelOf(field.path, isArgument(field) ? 0 : 1) || name,
      description: field.values.slice(0, 5).join(", ").slice(0, 200),
      rank: telling.has(field) ? 0 : field.values.length > 0 ? 1 : 2,
    }))
    .toSorted((a, b) => a.rank - b.rank);
  if (rows.length === 0) return <p className="muted">No fields to show.</p>;
  const shown = search === null ? rows.slice(0, FIRST_SHOWN) : matching(rows, search);

  return (
    <>
      {search !== null && <SearchBox label={`Find a field of ${name}`} text={search} onChange={setSearch} />}
      <ul className="field-list plain-list">
        {shown.map(({ field, name, description, rank }) => (
          <li key={field.id}>
            <DropdownMenu.Root modal={false}>
              <DropdownMenu.Trigger title={plainText(labelOf(field.path))} data-telling={rank === 0}>
                <span>
                  <FieldName name={name} />
                </span>
                <code className="truncate">{description ? <Revealed text={description} /> : "–"}</code>
              </DropdownMenu.Trigger>
              <DropdownMenu.Portal>
                <DropdownMenu.Content className="menu rules-menu floating" align="end" collisionPadding={12}>
                  <Uses field={field} rules={rules} onCheck={onCheck} />
                </DropdownMenu.Content>
              </DropdownMenu.Portal>
            </DropdownMenu.Root>
          </li>
        ))}
      </ul>
      {rows.length > FIRST_SHOWN && (
        <button type="button" className="text-link" onClick={() => setSearch(search === null ? "" : null)}>
          {search === null ? `Show all ${rows.length} fields` : "Show fewer"}
        </button>
      )}
    </>
  );
}

/** A long name may wrap after an underscore, so that it need not break within a word. */
const FieldName = ({ name }: { name: string }) =>
  [...name.matchAll(/[^_]*_+|[^_]+/g)].map(({ 0: part, index }) => (
    <Fragment key={index}>
      {index > 0 && <wbr />}
      <Revealed text={part} />
    </Fragment>
  ));

function Uses({ field, rules, onCheck }: Props & { field: RuleField }) {
  const { tool, draft, change, unit } = rules;
  const checks = guessChecks(field, rules).map((it) => newCheck(it, unit));
  const addToTitle = () => change({ title: titleWith(draft.title ?? firstTitle(tool, draft), field.path) });
  return (
    <>
      <DropdownMenu.Label className="eyebrow">Check that</DropdownMenu.Label>
      {checks.map((check) => (
        <DropdownMenu.Item
          key={check.holds}
          className="menu-item"
          disabled={draft.checks.length >= MAX_CHECKS || draft.checks.some((it) => it.holds === check.holds)}
          onSelect={() => onCheck(check)}
        >
          <ListChecks />
          <Revealed text={check.says} />
        </DropdownMenu.Item>
      ))}
      {isSingle(field) && (
        <>
          <DropdownMenu.Separator />
          <DropdownMenu.Item className="menu-item" onSelect={addToTitle}>
            <Type /> Add to the title
          </DropdownMenu.Item>
        </>
      )}
    </>
  );
}
