import type { Question } from "../../backend/types";
import { Fact } from "../../kit/Facts";
import { Revealed } from "../../kit/text/Revealed";

/** Shows why the tool's gate asks. Every other reason for asking is shown as a flag. */
export function AskReasons({ reasons, title = "Why you are asked" }: Pick<Question, "reasons"> & { title?: string }) {
  if (reasons.length === 0) return null;
  const byRule = reasons.find((reason) => reason.type === "rule");
  const isAlways = reasons.some((reason) => reason.type === "always");
  return (
    <Fact name={title}>
      {byRule && (
        <>
          Its rule asks when{" "}
          <code>
            <Revealed text={byRule.rule} />
          </code>
        </>
      )}
      {!byRule && (isAlways ? "This tool always needs approval." : "A flagged call always reaches a person.")}
    </Fact>
  );
}
