import type { ReactNode } from "react";
import type { Field, PrecheckView } from "../backend/types";
import { Diff } from "../kit/Diff";
import { Fact, Facts } from "../kit/Facts";
import { Fold } from "../kit/Fold";
import { writeExact } from "../kit/json/exactJson";
import { TextBlock } from "../kit/TextBlock";
import { moment, readableName } from "../kit/text/format";
import { Revealed } from "../kit/text/Revealed";
import { ToolName } from "./ToolName";
import "./precheck.css";

/** A longer result is folded, since it would push the arguments and the buttons apart. */
const UNFOLDED_LENGTH = 1200;

type Props = PrecheckView & { title?: string; children?: ReactNode };

/** Shows the result of a precheck that passed. A failed precheck refuses its call, so it never gets here. */
export function Precheck({
  tool,
  at,
  result,
  fields,
  is_diff,
  title = is_diff ? "The change" : "Precheck",
  children,
}: Props) {
  if (is_diff) {
    return (
      <section className="precheck" data-diff>
        <p className="row eyebrow">
          <span>{title}</span>
          <span className="push">As of {moment(at)}</span>
          {children}
        </p>
        <Diff diff={result} />
      </section>
    );
  }
  return (
    <section className="precheck">
      <p className="row eyebrow">
        <span>
          {title} by <ToolName name={tool} />
        </span>
        <span className="push">As of {moment(at)}</span>
        {children}
      </p>
      {result.length > UNFOLDED_LENGTH ? (
        <Fold summary="Its result is long">
          <TextBlock title="The precheck's result" text={result} />
        </Fold>
      ) : (
        <Findings result={result} fields={fields} />
      )}
    </section>
  );
}

function Findings({ result, fields }: { result: string; fields: Field[] | null }) {
  if (!fields) return <Revealed text={result || "It gave no details."} allowed={"\n"} />;
  return (
    <Facts>
      {fields.map(({ name, value }) => (
        <Fact key={name} name={<Revealed text={readableName(name)} />}>
          <Revealed text={value.type === "string" ? value.value : writeExact(value)} allowed={"\n"} />
        </Fact>
      ))}
    </Facts>
  );
}
