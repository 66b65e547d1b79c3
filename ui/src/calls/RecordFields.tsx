import { Fact, Facts } from "../kit/Facts";
import { indented, parseExact } from "../kit/json/exactJson";
import { TextBlock } from "../kit/TextBlock";
import { Revealed } from "../kit/text/Revealed";
import type { ShownRecord } from "./briefingRows";
import { recordLeaves } from "./leaves";
import { PlainValue } from "./PlainValue";
import { ToolName } from "./ToolName";

/** A larger record is shown as text, which can be read a part at a time. */
const MAX_FIELDS = 300;

/** Shows the fields of a record that have a value, and who looked it up. */
export function RecordFields({ label, record }: { label: string; record: ShownRecord }) {
  const parsed = parseExact(record.json);
  const leaves = parsed && recordLeaves(parsed).filter(({ value }) => value.type !== "null");
  return (
    <div className="record">
      {leaves && leaves.length <= MAX_FIELDS ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a long record
        <section className="record-fields" aria-label={`${label}: all fields`} tabIndex={0}>
          <Facts>
            {leaves.map(({ pointer, label, value }) => (
              <Fact key={pointer} name={<Revealed text={label} />}>
                <PlainValue value={value} />
              </Fact>
            ))}
          </Facts>
        </section>
      ) : (
        <TextBlock title={label} text={indented(record.json)} />
      )}
      <small className="muted">
        {record.is_fact ? "Countersign looked this up with " : "The agent looked this up earlier, with "}
        <ToolName name={record.tool} />
      </small>
    </div>
  );
}
