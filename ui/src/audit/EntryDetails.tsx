import { AskReasons } from "../approvals/AskReasons";
import type { AuditEntry, AuditFact, AuditRow, FrontEnd } from "../backend/types";
import { pointerKeys } from "../calls/argumentRows";
import { ChangeTable } from "../calls/ChangeTable";
import { changes } from "../calls/changes";
import { parseFields } from "../calls/exactJson";
import { warrantWords } from "../calls/passage";
import { Fact, Facts } from "../kit/Facts";
import { TextBlock } from "../kit/TextBlock";
import { chainWords } from "../team/AgentChain";
import { Revealed } from "../text/Revealed";

const FRONT_ENDS: Record<FrontEnd, string> = {
  window: "in the window",
  command_line: "on the command line",
  library: "through a program",
};

/** Names and values. A value that is not set is left out. */
function particulars(fact: AuditFact): Record<string, string | false | null> {
  switch (fact.type) {
    case "decided":
      return {
        "Decided by": `${fact.by.user}, ${FRONT_ENDS[fact.by.front_end]}`,
        Reason: fact.decision.type === "reject" && fact.decision.reason,
        Allowed: fact.decision.type === "allow" && "This tool, for the rest of the session",
        "Flagged values": fact.ungrounded.map((pointer) => pointerKeys(pointer).join(".")).join(", "),
        "Duplicate of": fact.duplicate_of,
        "The precheck said": fact.precheck,
      };
    case "started":
      return { "Sent to": fact.target, "Why it ran": warrantWords(fact.warrant) };
    case "refused":
      return { "Why it did not run": fact.message };
    case "finished":
      return {};
  }
}

export function EntryDetails({ entry, hash, text }: AuditRow) {
  const facts = {
    ...(entry && {
      "Asked by": chainWords(entry.agents),
      ...particulars(entry.fact),
      Call: entry.call,
      Session: entry.session,
    }),
    Hash: hash,
  };
  return (
    <div className="audit-details stack">
      <Facts>
        {Object.entries(facts).map(
          ([name, value]) =>
            value && (
              <Fact key={name} name={name}>
                <Revealed text={value} allowed={"\n"} />
              </Fact>
            ),
        )}
        {entry?.fact.type === "decided" && <AskReasons title="Why it was asked" reasons={entry.fact.reasons} />}
      </Facts>
      {entry ? <Texts {...entry} /> : <TextBlock title="What is stored" text={text} />}
    </div>
  );
}

function Texts({ arguments: asked, edited_arguments: edited, fact }: AuditEntry) {
  const [before, after] = [parseFields(asked), parseFields(edited ?? "")];
  const editTitle = fact.type === "started" || fact.type === "finished" ? "What ran" : "Edited to";
  return (
    <>
      {before && after && <ChangeTable changes={changes(before, after)} afterTitle={editTitle} />}
      <div className="audit-arguments">
        <TextBlock title="The model asked for" text={asked} />
        {edited !== null && <TextBlock title={editTitle} text={edited} />}
      </div>
      {fact.type === "finished" && <TextBlock title="Result" text={fact.result} />}
    </>
  );
}
