import type { ComponentProps } from "react";
import { Option } from "../../kit/Field";
import { RuleEditor } from "./RuleEditor";

type Props = Pick<ComponentProps<typeof RuleEditor>, "fields"> & {
  deny: string | null;
  onChange: (deny: string | null) => void;
};

export function DenyChoice({ deny, fields, onChange }: Props) {
  return (
    <>
      <Option
        label="Reject when…"
        hint="A call is turned away, and nobody is asked."
        checked={deny !== null}
        onChange={(event) => onChange(event.target.checked ? "" : null)}
      />
      {deny !== null && <RuleEditor label="Reject when" fields={fields} cel={deny} onChange={onChange} />}
    </>
  );
}
