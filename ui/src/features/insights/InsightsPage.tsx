import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChartColumn } from "lucide-react";
import { create } from "zustand";
import { backend } from "../../backend/methods";
import type { Insights } from "../../backend/types";
import { Button } from "../../kit/Button";
import { Callout } from "../../kit/Callout";
import { Select } from "../../kit/Field";
import { PageBody, TitleBar } from "../../kit/Page";
import { Loaded, Placeholder } from "../../kit/Placeholder";
import { Section } from "../../kit/Section";
import { plural } from "../../kit/text/format";
import { inspect, openSession, openSettings } from "../navigation/navigation";
import { dayBounds, totalOf } from "./figures";
import { Headline } from "./Headline";
import { DayChart, GroupChart, Legend } from "./OutcomeCharts";
import { ModelTable, ParameterTable, ToolTable } from "./Tables";
import "./insights.css";

const RANGES = [7, 30, 90];

const useDays = create(() => 7);

function chooseDays(days: number) {
  useDays.setState(days, true);
  inspect(null);
}

export default function InsightsPage() {
  const days = useDays();
  const bounds = dayBounds(days, new Date());
  const query = useQuery({
    queryKey: ["log", "insights", days, bounds[0]],
    queryFn: async () => ({ insights: await backend.insights(bounds), bounds }),
    placeholderData: keepPreviousData,
  });

  return (
    <>
      <TitleBar title="Insights">
        <span className="muted truncate">Each figure opens the calls behind it</span>
        <span className="insights-range push">
          <Select aria-label="Period" value={days} onChange={(event) => chooseDays(Number(event.target.value))}>
            {RANGES.map((range) => (
              <option key={range} value={range}>{`Last ${range} days`}</option>
            ))}
          </Select>
        </span>
      </TitleBar>
      <PageBody wide>
        <Loaded query={query}>{(data) => <Report {...data} />}</Loaded>
      </PageBody>
    </>
  );
}

function Report({ insights, bounds }: { insights: Insights; bounds: number[] }) {
  const { all, days, tools, models, parameters } = insights;
  const period = { from: bounds[0] ?? 0, to: bounds.at(-1) ?? 0 };

  if (totalOf(all) === 0 && all.spend.replies === 0) {
    return (
      <Placeholder icon={ChartColumn} title={`No calls in the last ${days.length} days`}>
        <p>
          See here how calls end, which parameters go wrong, and what each model costs. It is all counted on this
          computer.
        </p>
        <Button onClick={() => openSession(null)}>Start a chat</Button>
      </Placeholder>
    );
  }
  return (
    <>
      <Headline figures={all} period={period} />
      {all.spend.unpriced > 0 && (
        <Callout actions={<Button onClick={() => openSettings("Prices")}>Set prices</Button>}>
          {`The cost leaves out ${plural(all.spend.unpriced, "unpriced reply", "unpriced replies")}.`}
        </Callout>
      )}
      <Section title="Outcomes by day">
        <DayChart days={days} bounds={bounds} />
        <Legend figures={all} period={period} />
      </Section>
      <div className="insights-pair">
        <Section title="Outcomes by tool">
          <GroupChart by="tool" groups={tools} period={period} />
        </Section>
        <Section title="Outcomes by model">
          <GroupChart by="model" groups={models} period={period} />
        </Section>
      </div>
      <ParameterTable parameters={parameters} period={period} />
      <ModelTable groups={models} period={period} />
      <ToolTable groups={tools} period={period} />
      <p className="muted">Replays, samples, test runs and a fork's copied turns are not counted.</p>
    </>
  );
}
