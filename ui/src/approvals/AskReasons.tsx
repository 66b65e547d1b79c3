import type { ReactElement } from "react";
import type { AskReason, Question } from "../backend/types";
import { Fact } from "../kit/Facts";
import { Revealed } from "../text/Revealed";

export function AskReasons({ reasons, title = "Why you are asked" }: Pick<Question, "reasons"> & { title?: string }) {
  if (reasons.length === 0) return null;
  return (
    <Fact name={title}>
      {reasons.map((reason) => (
        <p key={JSON.stringify(reason)}>
          <Reason reason={reason} />
        </p>
      ))}
    </Fact>
  );
}

const Rule = ({ text }: { text: string }) => (
  <code>
    <Revealed text={text} />
  </code>
);

function Reason({ reason }: { reason: AskReason }): ReactElement | string {
  switch (reason.type) {
    case "always":
      return "This tool always needs approval.";
    case "rule":
      return (
        <>
          Its rule asks when <Rule text={reason.rule} />
        </>
      );
    case "rule_failed":
      return (
        <>
          <strong className="ask-warning">
            {reason.is_deny ? "A rule that forbids calls could not be worked out:" : "A rule could not be worked out:"}
          </strong>{" "}
          <Rule text={reason.rule} /> (
          <Revealed text={reason.why} />)
        </>
      );
    case "changed_since_lifted":
      return (
        <>
          <strong className="ask-warning">Its server has changed this tool since its gate was lifted.</strong> It asks
          until you accept the change under Tools.
        </>
      );
    case "duplicate":
      return "It repeats an earlier call.";
    case "ungrounded":
      return "A value has no source that can be trusted.";
    case "file_changed":
      return (
        <>
          <strong className="ask-warning">This is not the diff that was shown before.</strong> It is against the file as
          it is now.
        </>
      );
    case "tool_changed":
      return (
        <>
          <strong className="ask-warning">The tool has changed since you were asked.</strong>{" "}
          <Revealed text={reason.changes.join(" ")} />
        </>
      );
  }
}
