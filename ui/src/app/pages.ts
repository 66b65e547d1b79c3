// A start loads only the code of a new chat.
import { onDemand } from "../kit/onDemand";

export const Conversation = onDemand(() => import("../conversation/Conversation"));
export const InboxPage = onDemand(() => import("../inbox/InboxPage"));
export const ShopPage = onDemand(() => import("../shop/ShopPage"));
export const AgentsPage = onDemand(() => import("../agents/AgentsPage"));
export const ToolsPage = onDemand(() => import("../tools/ToolsPage"));
export const MemoryPage = onDemand(() => import("../memory/MemoryPage"));
export const AuditPage = onDemand(() => import("../audit/AuditPage"));
export const TracePage = onDemand(() => import("../trace/TracePage"));
export const AskAgainPage = onDemand(() => import("../trials/AskAgainPage"));
export const ReplayPage = onDemand(() => import("../trials/ReplayPage"));
export const InsightsPage = onDemand(() => import("../insights/InsightsPage"));
export const TestsPage = onDemand(() => import("../cases/TestsPage"));
export const Inspector = onDemand(() => import("../inspector/Inspector"));
export const SettingsPage = onDemand(() => import("../settings/SettingsPage"));
export const DataTrouble = onDemand(() => import("./DataTrouble"));
