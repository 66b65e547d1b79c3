import { Plus } from "lucide-react";
import type { CheckEntry } from "../../backend/types";
import { Button } from "../../kit/Button";
import { Section } from "../../kit/Section";
import { ConditionEditor } from "./ConditionEditor";
import type { RulesEditing } from "./editing";
import { changedCheck } from "./edits";
import { RuleRow } from "./RuleRow";

export const MAX_CHECKS = 64;

type Props = {
  rules: RulesEditing;
  /** This is the place of the check that is being edited. */
  open: number | null;
  onOpen: (at: number | null) => void;
  onAdd: (check: CheckEntry) => void;
};

export function ChecksSection({ rules, open, onOpen, onAdd }: Props) {
  const { draft, change, unit, resultOf } = rules;
  const { checks } = draft;

  function row(check: CheckEntry, at: number) {
    const edit = (keys: Partial<CheckEntry>) => change({ checks: checks.with(at, changedCheck(check, keys, unit)) });
    function remove() {
      onOpen(null);
      change({ checks: checks.toSpliced(at, 1) });
    }
    return (
      <RuleRow
        key={at}
        name={`check ${at + 1}`}
        rule={check}
        result={resultOf(check)}
        isOpen={open === at}
        onToggle={() => onOpen(open === at ? null : at)}
        onChange={edit}
        onRemove={remove}
      >
        <ConditionEditor label="What must hold" rules={rules} cel={check.holds} onChange={(holds) => edit({ holds })} />
      </RuleRow>
    );
  }

  return (
    <Section
      title="Checks"
      hint={checks.length > 0 ? "What must be true of a right call." : "Click a field on the right to check it."}
      actions={
        <Button
          icon={Plus}
          disabled={checks.length >= MAX_CHECKS}
          onClick={() => onAdd({ says: "", holds: "", otherwise: null })}
        >
          Add a check
        </Button>
      }
    >
      {checks.length > 0 && <ul className="long-list plain-list">{checks.map(row)}</ul>}
    </Section>
  );
}
