import type { Figures, InsightFilter, ParameterErrors, Times } from "../../backend/types";
import { OUTCOMES } from "../../calls/outcomes";
import { Section } from "../../kit/Section";
import { count, duration } from "../../kit/text/format";
import { Revealed } from "../../kit/text/Revealed";
import { percent, spent } from "../../kit/text/rates";
import { revealInline } from "../../kit/text/reveal";
import { openFigure } from "./figures";
import { GroupName, type GroupsProps, groupLabel, useFirstRows } from "./groups";
import "../../kit/table.css";

type Column = { title: string; filter: Partial<InsightFilter>; value: (figures: Figures) => string | null };

const median = (times: Times | null) => times && duration(times.median_ms);
const slowest = (times: Times | null) => times && duration(times.p95_ms);
const some = (number: number) => (number > 0 ? count(number) : null);

const MODEL_COLUMNS: Column[] = [
  { title: OUTCOMES.validation_failed.word, filter: { outcome: "validation_failed" }, value: (it) => some(it.invalid) },
  { title: "Repaired", filter: { only: "repaired" }, value: (it) => percent(it.repaired, it.invalid) },
  { title: "Not repaired", filter: { only: "unrepaired" }, value: (it) => some(it.invalid - it.repaired) },
  { title: "First token", filter: { only: "slow_replies" }, value: (it) => median(it.first_token) },
  { title: "Reply", filter: { only: "slow_replies" }, value: (it) => median(it.latency) },
  { title: "Reply p95", filter: { only: "slow_replies" }, value: (it) => slowest(it.latency) },
  { title: "Cost", filter: { only: "costly_replies" }, value: (it) => spent(it.spend) },
];

const TOOL_COLUMNS: Column[] = [
  { title: "Approved", filter: { only: "approved" }, value: (it) => percent(it.approved, it.approved + it.declined) },
  { title: "Rejected", filter: { only: "declined" }, value: (it) => some(it.declined) },
  { title: "Wait", filter: { only: "decided" }, value: (it) => median(it.wait) },
  { title: "Wait p95", filter: { only: "decided" }, value: (it) => slowest(it.wait) },
  { title: "Run", filter: { only: "runs" }, value: (it) => median(it.run_time) },
  { title: "Run p95", filter: { only: "runs" }, value: (it) => slowest(it.run_time) },
];

export const ModelTable = (props: GroupsProps) => (
  <GroupTable
    {...props}
    by="model"
    columns={MODEL_COLUMNS}
    title="Repairs, latency and cost"
    hint="A call is repaired if the model's next reply calls the same tool validly. Times are medians."
  />
);

export const ToolTable = (props: GroupsProps) => (
  <GroupTable
    {...props}
    by="tool"
    columns={TOOL_COLUMNS}
    title="Approvals and run time"
    hint="By a person's first answer. Times are medians, and 95% took no longer than p95."
  />
);

type GroupTableProps = GroupsProps & { by: "tool" | "model"; columns: Column[]; title: string; hint: string };

function GroupTable({ by, groups, period, columns, title, hint }: GroupTableProps) {
  const { rows, more } = useFirstRows(groups.filter(([, figures]) => columns.some((it) => it.value(figures))));
  if (rows.length === 0) return null;
  return (
    <Section title={title} hint={hint}>
      <div className="figure-table">
        <table className="table" aria-label={title}>
          <thead>
            <tr>
              <th>{by === "tool" ? "Tool" : "Model"}</th>
              {columns.map((column) => (
                <th key={column.title} className="figure">
                  {column.title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([name, figures]) => (
              <tr key={name}>
                <th scope="row">
                  <GroupName by={by} name={name} />
                </th>
                {columns.map((column) => (
                  <Cell
                    key={column.title}
                    title={`${column.title} · ${groupLabel(name)}`}
                    value={column.value(figures)}
                    filter={{ ...period, [by]: name, ...column.filter }}
                  />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {more}
    </Section>
  );
}

const Cell = ({ title, value, filter }: { title: string; value: string | null; filter: InsightFilter }) => (
  <td className="figure">
    {value === null ? (
      <span className="muted">–</span>
    ) : (
      <button
        type="button"
        className="figure-link"
        aria-label={`${title}: ${value}`}
        onClick={() => openFigure(title, filter)}
      >
        {value}
      </button>
    )}
  </td>
);

export function ParameterTable({ parameters, period }: { parameters: ParameterErrors[]; period: InsightFilter }) {
  const { rows, more } = useFirstRows(parameters);
  const title = "Parameters that fail validation most";
  if (rows.length === 0) return <Section title={title} hint="None has failed in this period." />;
  return (
    <Section title={title}>
      <div className="figure-table">
        <table className="table" aria-label={title}>
          <thead>
            <tr>
              <th>Parameter</th>
              <th>Tool</th>
              <th>What the model was last told</th>
              <th className="figure">Calls</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ tool, parameter, calls, example }) => {
              const name = revealInline(parameter.slice(1)) || "all arguments";
              return (
                <tr key={`${tool} ${parameter}`}>
                  <th scope="row">
                    <code className="group-name truncate" title={name}>
                      {name}
                    </code>
                  </th>
                  <td>
                    <GroupName by="tool" name={tool} />
                  </td>
                  <td className="parameter-example muted">
                    <Revealed text={example} />
                  </td>
                  <Cell
                    title={`${name} · ${groupLabel(tool)}`}
                    value={count(calls)}
                    filter={{ ...period, tool, parameter }}
                  />
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      {more}
    </Section>
  );
}
