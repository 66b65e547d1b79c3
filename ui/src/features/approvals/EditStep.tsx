import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { type RefObject, useMemo } from "react";
import { toApiError } from "../../backend/apiError";
import { backend } from "../../backend/methods";
import type { CallView, JsonValue } from "../../backend/types";
import { askedTitle, ChangeTable } from "../../calls/ChangeTable";
import { changes } from "../../calls/changes";
import { isSubmitted } from "../../calls/explanations";
import { isWarning } from "../../calls/flags";
import { Precheck } from "../../calls/Precheck";
import { Button } from "../../kit/Button";
import { Callout, ErrorCallout } from "../../kit/Callout";
import { parseFields } from "../../kit/json/exactJson";
import { Loaded } from "../../kit/Placeholder";
import { type FormValue, formValueOf, writeFormValue } from "../../kit/schema-form/formValue";
import { SchemaForm } from "../../kit/schema-form/SchemaForm";
import { shapeOf } from "../../kit/schema-form/shape";
import { useShortcuts } from "../../kit/shortcuts";
import { Revealed } from "../../kit/text/Revealed";
import { FlagCallouts } from "./FlagCallouts";
import { useEditPreview, useSchema } from "./queries";
import { useApproveKeys } from "./useApproveKeys";
import type { Deciding } from "./useDecision";
import { useFormInView } from "./useFormInView";

type Props = {
  call: CallView;
  deciding: Deciding;
  card: RefObject<HTMLElement | null>;
  /** The draft is null until the person changes something. */
  draft: FormValue | null;
  onChange: (draft: FormValue) => void;
  onBack: () => void;
};

export default function EditStep(props: Props) {
  return <Loaded query={useSchema(props.call)}>{(schema) => <Editor {...props} schema={schema} />}</Loaded>;
}

function Editor({ call, deciding, card, draft, onChange, onBack, schema }: Props & { schema: JsonValue }) {
  const editor = useFormInView(card);
  const shape = useMemo(() => shapeOf(schema), [schema]);
  const formValue = draft ?? formValueOf(shape, { type: "object", value: call.fields ?? [] });
  const { json, faults } = writeFormValue(formValue);
  const check = useQuery({
    queryKey: ["edit", call.id, json],
    queryFn: () => (json === null ? null : backend.checkEdit(call.id, json)),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

  const refusal = json === null ? null : check.data;
  const edited = json === null ? null : parseFields(json);
  const made = edited ? changes(call.fields ?? [], edited) : [];
  const fits = made.length > 0 && !refusal;
  const preview = useEditPreview(call.id, fits ? json : null);
  const { refusal: stopped, precheck, flags = [], duplicate = null } = preview.data ?? {};
  // A person must see the edit's precheck and duplicate first. If the preview fails, the engine still checks both on
  // approval.
  const canApprove = fits && !preview.isPending && !stopped;
  const unread = check.error ?? preview.error;
  const decision = { type: "edit", arguments: json ?? "" } as const;
  const flagged = (preview.data ? flags : call.flags).some(isWarning);
  const approving = useApproveKeys(flagged, () => canApprove && deciding.decideIfSeen(decision));
  useShortcuts(approving.actions, card);

  const promise = isSubmitted(call) ? null : "The model is told what really ran.";

  function change(changed: FormValue) {
    deciding.clearError();
    onChange(changed);
  }

  return (
    <div ref={editor} className="editor stack">
      <SchemaForm
        title="Edit the arguments"
        shape={shape}
        formValue={formValue}
        faults={refusal?.faults ?? faults}
        onChange={change}
      />
      {refusal?.faults.length === 0 && <Callout tone="bad">{refusal.message}</Callout>}
      {made.length > 0 && <ChangeTable changes={made} beforeTitle={askedTitle(call)} afterTitle="What will run" />}
      {stopped && (
        <Callout tone="bad" title="This edit would not run">
          <Revealed text={stopped.message} allowed={"\n"} />
        </Callout>
      )}
      {precheck && !stopped && (
        <Precheck {...precheck} title={precheck.is_diff ? "The change with your edit" : "Precheck of your edit"} />
      )}
      <FlagCallouts flags={flags} duplicate={duplicate} session={call.session} />
      {approving.reminder && <Callout tone="warn">{approving.reminder}</Callout>}
      <ErrorCallout error={deciding.error ?? (unread && toApiError(unread))} />
      <div className="question-actions row">
        <Button
          look={flagged ? "plain" : "primary"}
          icon={Check}
          shortcut={approving.keys}
          {...deciding.button(decision, canApprove)}
        >
          Approve the edit
        </Button>
        <Button shortcut="Escape" onClick={onBack}>
          Back
        </Button>
        <span className="question-promise push">
          {edited && made.length === 0 ? "Nothing is changed yet." : promise}
        </span>
      </div>
    </div>
  );
}
