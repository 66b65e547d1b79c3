import {
  BookText,
  Bot,
  Brain,
  ChartColumn,
  FlaskConical,
  Inbox,
  Keyboard,
  type LucideIcon,
  ScrollText,
  Search,
  Settings,
  SquarePen,
  Store,
  Wrench,
} from "lucide-react";
import { useState } from "react";
import icon from "../../../icons/icon.svg?inline";
import { usePending } from "../backend/queries";
import { KEYS } from "../features/navigation/keys";
import {
  isAboutChat,
  openAgents,
  openAudit,
  openPage,
  openSession,
  openTools,
  useNavigation,
} from "../features/navigation/navigation";
import { SessionList } from "../features/sessions/SessionList";
import { IconButton } from "../kit/Button";
import { onDemand } from "../kit/onDemand";
import { type Shortcut, shortcutLabel, usePageShortcuts } from "../kit/shortcuts";
import "./sidebar.css";

const SearchDialog = onDemand(() => import("../features/search/SearchDialog"));
const ShortcutsDialog = onDemand(() => import("./ShortcutsDialog"));

export function Sidebar() {
  const [dialog, setDialog] = useState<"search" | "shortcuts" | null>(null);
  const search = () => setDialog("search");
  const listShortcuts = () => setDialog("shortcuts");
  const close = () => setDialog(null);
  usePageShortcuts({ [KEYS.search]: search, [KEYS.list]: listShortcuts });
  const place = useNavigation(({ page, session }) => (isAboutChat(page) && !session ? "new chat" : page));
  const waiting = usePending().data?.length;
  return (
    <nav className="sidebar" aria-label="Main">
      <div className="brand">
        <img src={icon} alt="" />
        <span className="sidebar-label">Countersign</span>
        <IconButton
          className="sidebar-label push"
          label="Keyboard shortcuts"
          title={`Keyboard shortcuts (${shortcutLabel(KEYS.list)})`}
          aria-keyshortcuts={KEYS.list}
          icon={Keyboard}
          onClick={listShortcuts}
        />
      </div>
      <Item
        icon={SquarePen}
        label="New chat"
        shortcut={KEYS.newChat}
        current={place === "new chat"}
        onClick={() => openSession(null)}
      />
      <Item icon={Search} label="Search chats" current={false} shortcut={KEYS.search} onClick={search} />

      {dialog === "search" && <SearchDialog onClose={close} />}
      {dialog === "shortcuts" && <ShortcutsDialog onClose={close} />}

      <Item
        icon={Inbox}
        label="Approvals"
        count={waiting}
        current={place === "approvals"}
        shortcut={KEYS.approvals}
        onClick={() => openPage("approvals")}
      />
      <SessionList />
      <div className="sidebar-foot">
        <Item icon={Bot} label="Agents" current={place === "agents"} onClick={() => openAgents()} />
        <Item icon={Wrench} label="Tools" current={place === "tools"} onClick={() => openTools()} />
        <Item icon={Brain} label="Memory" current={place === "memory"} onClick={() => openPage("memory")} />
        <Item icon={ChartColumn} label="Insights" current={place === "insights"} onClick={() => openPage("insights")} />
        <Item icon={FlaskConical} label="Tests" current={place === "tests"} onClick={() => openPage("tests")} />
        <Item icon={BookText} label="Ledger" current={place === "ledger"} onClick={() => openPage("ledger")} />
        <Item icon={ScrollText} label="Audit log" current={place === "audit"} onClick={() => openAudit()} />
        <Item icon={Store} label="Shop" current={place === "shop"} onClick={() => openPage("shop")} />
        <Item
          icon={Settings}
          label="Settings"
          shortcut={KEYS.settings}
          current={place === "settings"}
          onClick={() => openPage("settings")}
        />
      </div>
    </nav>
  );
}

type ItemProps = {
  icon: LucideIcon;
  label: string;
  count?: number;
  shortcut?: Shortcut;
  current: boolean;
  onClick: () => void;
};

function Item({ icon: Icon, label, count, shortcut, current, onClick }: ItemProps) {
  // The label may be hidden while the inspector is open. At other times a tooltip would only cover the next item.
  const mayBeBare = useNavigation((it) => it.subject !== null);
  return (
    <button
      type="button"
      className="sidebar-item"
      title={mayBeBare ? label : undefined}
      aria-keyshortcuts={shortcut}
      aria-label={count ? `${label} ${count} waiting` : label}
      aria-current={current ? "page" : undefined}
      onClick={onClick}
    >
      <Icon />
      <span className="sidebar-label">{label}</span> {!!count && <span className="sidebar-count">{count}</span>}
    </button>
  );
}
