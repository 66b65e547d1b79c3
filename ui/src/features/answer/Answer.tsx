import { ChevronLeft, ChevronRight } from "lucide-react";
import { useMemo, useState } from "react";
import type { AnswerView, Table } from "../../backend/types";
import { IconButton } from "../../kit/Button";
import { CopyButton } from "../../kit/CopyButton";
import { count, plural } from "../../kit/text/format";
import { Revealed } from "../../kit/text/Revealed";
import { type FormRow, formRows } from "./formRows";
import "../../kit/table.css";
import "./answer.css";

const PAGE = 50;

/** Shows an answer that matches its schema. Only one page of rows is drawn, but a copy has them all. */
export function Answer({ answer: { json, csv, value, table } }: { answer: AnswerView }) {
  const form = useMemo(() => (table ? [] : formRows(value)), [table, value]);
  const [start, setStart] = useState(0);
  const total = (table?.rows ?? form).length;
  const end = Math.min(total, start + PAGE);

  return (
    <figure className="answer">
      <figcaption className="row">
        <span className="eyebrow">{table ? `Answer · ${plural(total, "row")}` : "Answer"}</span>
        {total > PAGE && (
          <>
            <IconButton
              label="Previous rows"
              icon={ChevronLeft}
              aria-disabled={start === 0}
              onClick={() => setStart(Math.max(0, start - PAGE))}
            />
            <span className="muted">{`${count(start + 1)}–${count(end)}`}</span>
            <IconButton
              label="Next rows"
              icon={ChevronRight}
              aria-disabled={end === total}
              onClick={() => end < total && setStart(end)}
            />
          </>
        )}
        <CopyButton text={json} label="Copy JSON" worded />
        <CopyButton text={csv} label="Copy CSV" worded />
      </figcaption>
      {table ? (
        <Rows key={start} columns={table.columns} rows={table.rows.slice(start, end)} />
      ) : (
        <Form rows={form.slice(start, end)} />
      )}
    </figure>
  );
}

const Rows = ({ columns, rows }: Table) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a large table scrolls, also by keyboard
  <section className="answer-rows" aria-label="The answer's rows" tabIndex={0}>
    <table className="table">
      <thead>
        <tr>
          {columns.map((name) => (
            <th key={name}>
              <Revealed text={name} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, position) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: rows have no id, and never move
          <tr key={position}>
            {cells.map((cell, column) => (
              <td key={columns[column]}>
                <Revealed text={cell} allowed={"\n\t"} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  </section>
);

const Form = ({ rows }: { rows: FormRow[] }) => (
  <dl className="answer-form">
    {rows.map(({ pointer, name, depth, text, isBlank }) => (
      <div key={pointer} data-nested={depth > 0}>
        <dt style={{ paddingLeft: Math.min(depth, 8) * 14 }}>
          <Revealed text={name} />
        </dt>
        <dd>{isBlank ? <i className="muted">{text}</i> : <Revealed text={text} allowed={"\n\t"} />}</dd>
      </div>
    ))}
  </dl>
);
