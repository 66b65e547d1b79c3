import type { CallView } from "../backend/types";
import { Revealed } from "../kit/text/Revealed";
import { CallPreview } from "./CallPreview";
import { ToolName } from "./ToolName";
import "./call-name.css";

type Props = Pick<CallView, "tool" | "fields"> & { title: string | null; raw: string };

/** Names a call within a row: by its sentence, or else by its tool and the start of its arguments. */
export function NameOrPreview({ title, tool, fields, raw }: Props) {
  if (title !== null) {
    return (
      <span className="call-title">
        <Revealed text={title} />
      </span>
    );
  }
  return (
    <>
      <ToolName name={tool} /> <CallPreview fields={fields} raw={raw} />
    </>
  );
}

export const CallName = ({ call }: { call: CallView }) => (
  <NameOrPreview title={call.briefing.title} tool={call.tool} fields={call.fields} raw={call.arguments} />
);
