import { FolderX } from "lucide-react";
import { lazy, type ReactElement, Suspense } from "react";
import { useOverview } from "../backend/queries";
import type { Overview } from "../backend/types";
import { SavedCaseNotice } from "../cases/SavedCaseNotice";
import { Conversation } from "../conversation/Conversation";
import { NewChat } from "../conversation/NewChat";
import { InboxPage } from "../inbox/InboxPage";
import { Loaded, Placeholder } from "../kit/Placeholder";
import { RestoreNotice } from "../settings/RestoreNotice";
import { ShopPage } from "../shop/ShopPage";
import { Sidebar } from "../sidebar/Sidebar";
import { Banners } from "./Banners";
import { BrokenConfigPage } from "./BrokenConfig";
import { CloseQuestion } from "./CloseQuestion";
import { LeaveQuestion } from "./LeaveQuestion";
import { isAboutChat, useNavigation } from "./navigation";
import { useAlerts } from "./updates";
import "./app.css";

const AgentsPage = lazy(() => import("../agents/AgentsPage"));
const ToolsPage = lazy(() => import("../tools/ToolsPage"));
const MemoryPage = lazy(() => import("../memory/MemoryPage"));
const AuditPage = lazy(() => import("../audit/AuditPage"));
const TracePage = lazy(() => import("../trace/TracePage"));
const AskAgainPage = lazy(() => import("../trials/AskAgainPage"));
const ReplayPage = lazy(() => import("../trials/ReplayPage"));
const InsightsPage = lazy(() => import("../insights/InsightsPage"));
const TestsPage = lazy(() => import("../cases/TestsPage"));
const Inspector = lazy(() => import("../inspector/Inspector"));
const RestoreForm = lazy(() => import("../settings/RestoreForm"));
const SettingsPage = lazy(() => import("../settings/SettingsPage"));

export function App() {
  const overview = useOverview();
  const subject = useNavigation((it) => it.subject);
  const disconnected = useAlerts((it) => it.disconnected);

  if (disconnected) {
    return (
      <main className="app">
        <Placeholder icon={FolderX} tone="bad" title="Countersign cannot open its data">
          <p role="alert">{disconnected.message}</p>
          <p>
            Put this right, or set <code>COUNTERSIGN_HOME</code> to another folder, and start Countersign again.
          </p>
          <RestoreNotice />
          <Suspense>
            <RestoreForm />
          </Suspense>
        </Placeholder>
      </main>
    );
  }

  return (
    <div className="app" data-inspecting={subject !== null}>
      <Sidebar />
      <main className="app-main">
        <Loaded query={overview}>{(data) => <Main overview={data} />}</Loaded>
      </main>
      <LeaveQuestion />
      <CloseQuestion />
      <Suspense>{subject && <Inspector key={JSON.stringify(subject)} subject={subject} />}</Suspense>
    </div>
  );
}

function Main({ overview }: { overview: Overview }) {
  // What has happened can still be read while the config is broken.
  const needsConfig = useNavigation(({ page, session }) => page === "settings" || (isAboutChat(page) && !session));
  const { config_error: problem, config_path: path } = overview;
  const broken = problem && { problem, path };
  return (
    <>
      <Banners brokenConfig={needsConfig ? null : broken} />
      <SavedCaseNotice />
      <Suspense>
        {needsConfig && broken ? <BrokenConfigPage {...broken} /> : <CurrentPage overview={overview} />}
      </Suspense>
    </>
  );
}

function CurrentPage({ overview }: { overview: Overview }): ReactElement {
  const page = useNavigation((it) => it.page);
  const session = useNavigation((it) => it.session);
  const asked = useNavigation((it) => it.asked);
  const newChat = <NewChat agents={overview.agents} />;
  switch (page) {
    case "chat":
      return session ? <Conversation key={session} session={session} /> : newChat;
    case "trace":
      return session ? <TracePage key={session} session={session} /> : newChat;
    case "ask":
      return session && asked ? <AskAgainPage key={asked.request} session={session} {...asked} /> : newChat;
    case "replay":
      return session ? <ReplayPage key={session} session={session} /> : newChat;
    case "insights":
      return <InsightsPage />;
    case "tests":
      return <TestsPage />;
    case "approvals":
      return <InboxPage />;
    case "audit":
      return <AuditPage />;
    case "shop":
      return <ShopPage />;
    case "agents":
      return <AgentsPage overview={overview} />;
    case "tools":
      return <ToolsPage />;
    case "memory":
      return <MemoryPage />;
    case "settings":
      return <SettingsPage overview={overview} />;
  }
}
