import { Option } from "../../kit/Field";
import { NumberField } from "../../kit/NumberField";
import type { Editing } from "../config/useEditor";

type Props = Editing<{ untrusted: boolean | null; timeout_seconds: number | null }> & { usualTimeout: number };

export const ResultFields = ({ draft, change, usualTimeout }: Props) => (
  <>
    <Option
      label="Its results come from outside"
      hint="As web pages and emails do. A value that only they supply is flagged."
      checked={draft.untrusted ?? false}
      onChange={(event) => change({ untrusted: event.target.checked })}
    />
    <div className="lead-field">
      <NumberField
        label="Timeout in seconds"
        unset={String(usualTimeout)}
        value={draft.timeout_seconds}
        onChange={(timeout_seconds) => change({ timeout_seconds })}
      />
    </div>
  </>
);
