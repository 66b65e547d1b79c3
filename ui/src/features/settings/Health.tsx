import { useQuery } from "@tanstack/react-query";
import { CircleAlert, CircleCheck, Info } from "lucide-react";
import { useState } from "react";
import { backend } from "../../backend/methods";
import type { DoctorReport, Finding } from "../../backend/types";
import { Badge } from "../../kit/Badge";
import { Button } from "../../kit/Button";
import { CopyButton } from "../../kit/CopyButton";
import { Lead } from "../../kit/Page";
import { Loaded } from "../../kit/Placeholder";
import { Section } from "../../kit/Section";
import { plural } from "../../kit/text/format";

const LOOKS = {
  fault: { icon: CircleAlert, tone: "bad", word: "Fault" },
  note: { icon: Info, tone: "neutral", word: "Note" },
  ok: { icon: CircleCheck, tone: "good", word: "Fine" },
} as const;

export function Health() {
  const [round, setRound] = useState({ number: 0, online: false });
  const query = useQuery({
    queryKey: ["doctor", round],
    queryFn: () => backend.doctor(round.online),
    placeholderData: (previous) => previous,
    gcTime: 0,
  });

  const button = (words: string, online: boolean) => (
    <Button
      busy={query.isFetching && round.online === online}
      onClick={() => setRound({ number: round.number + 1, online })}
    >
      {words}
    </Button>
  );
  return (
    <>
      <Lead text="These checks start your MCP servers and run no tool. They reach the network only when you test connections.">
        <div className="row">
          {button("Test connections", true)}
          {button("Check again", false)}
        </div>
      </Lead>
      <Loaded query={query}>{(report) => <Report {...report} />}</Loaded>
    </>
  );
}

function Report({ findings, version, home, logs }: DoctorReport) {
  const faults = findings.filter((it) => it.health === "fault");
  const verdict = faults.length > 0 ? plural(faults.length, "fault") : "Nothing is wrong";
  return (
    <>
      <Section title={`Countersign ${version}`} hint="The logs hold no keys and no text of your chats.">
        <dl className="health-places">
          <Place name="Data" path={home} />
          <Place name="Logs" path={logs} />
        </dl>
      </Section>
      <Section
        title="Checks"
        actions={
          <span role="status">
            <Badge tone={faults.length > 0 ? "bad" : "good"}>{verdict}</Badge>
          </span>
        }
      >
        <ul className="health-findings plain-list">
          {[...faults, ...findings.filter((it) => it.health !== "fault")].map((it) => (
            <Row key={it.subject + it.detail} {...it} />
          ))}
        </ul>
      </Section>
    </>
  );
}

const Place = ({ name, path }: { name: string; path: string }) => (
  <>
    <dt className="muted">{name}</dt>
    <dd className="row">
      <code>{path}</code>
      <CopyButton text={path} label={`Copy the path of the ${name.toLowerCase()}`} />
    </dd>
  </>
);

function Row({ subject, health, detail, remedy }: Finding) {
  const { icon: Icon, tone, word } = LOOKS[health];
  return (
    <li data-tone={tone}>
      <Icon role="img" aria-label={word} />
      <strong>{subject}</strong>
      <div>
        <p>{detail}</p>
        {remedy && <p className="muted">{remedy}</p>}
      </div>
    </li>
  );
}
