import { Bot, ClipboardList, CloudSun, FileText, type LucideIcon, Users, Video, Wrench } from "lucide-react";
import { useState } from "react";
import { rereadConfig } from "../../backend/cache";
import { backend } from "../../backend/methods";
import { useOverview } from "../../backend/queries";
import type { Starter } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Button } from "../../kit/Button";
import { ErrorCallout } from "../../kit/Callout";
import { Tile } from "../../kit/Tile";
import { changeDraft } from "../composer/drafts";
import { chatWith, openTools } from "../navigation/navigation";
import { CodingTeamDialog } from "./CodingTeamDialog";
import "./starters.css";

const ICONS: Record<string, LucideIcon> = { get_weather: CloudSun, video_transcript: Video, read_document: FileText };

const iconOf = ({ draft }: Starter) => ICONS[draft.tools[0] ?? ""] ?? (draft.output_schema ? ClipboardList : Bot);

const TEAM = {
  title: "Coding team",
  text: "Five agents plan, research, code, review and check a change in your folder.",
};

/** Offers ready-made agents. If one has been added already, a click opens it and adds nothing. */
export function Starters({ compact }: { compact?: boolean }) {
  const { starters = [], agents = [] } = useOverview().data ?? {};
  const { run, error } = useAction();
  const [addingTeam, setAddingTeam] = useState(false);

  const suggest = (example: string) =>
    changeDraft(null, (typed) => (typed && !starters.some((it) => it.example === typed) ? typed : example));

  const start = ({ name, draft, example }: Starter) =>
    run(async () => {
      if (!agents.some((it) => it.name === name))
        await backend.saveEntry(name, { type: "agent", entry: draft }, true, {});
      await rereadConfig();
      suggest(example);
      chatWith(name);
    });

  return (
    <>
      {compact ? (
        <section className="starters row wrapping" aria-label="Other ways to start">
          <h2>Or start from</h2>
          {starters.map((it) => (
            <Button key={it.name} icon={iconOf(it)} title={it.summary} onClick={() => start(it)}>
              {it.title}
            </Button>
          ))}
          <Button icon={Users} title={TEAM.text} onClick={() => setAddingTeam(true)}>
            {TEAM.title}
          </Button>
          <Button icon={Wrench} onClick={() => openTools()}>
            Your own tools
          </Button>
        </section>
      ) : (
        <div className="tiles" data-roomy>
          {starters.map((it) => (
            <Tile key={it.name} icon={iconOf(it)} title={it.title} text={it.summary} onClick={() => start(it)} />
          ))}
          <Tile icon={Users} {...TEAM} onClick={() => setAddingTeam(true)} />
        </div>
      )}
      {addingTeam && <CodingTeamDialog onAdded={() => suggest("")} onClose={() => setAddingTeam(false)} />}
      <ErrorCallout error={error} title="The agent was not made" />
    </>
  );
}
