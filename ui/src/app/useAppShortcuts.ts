import { backend } from "../backend/commands";
import { KEYS } from "../features/navigation/keys";
import { inspect, openPage, openSession } from "../features/navigation/navigation";
import { usePageShortcuts, useShortcuts } from "../kit/shortcuts";
import { zoomBy, zoomTo } from "./zoom";

/** Those that need nothing from the page that is open. */
export function useAppShortcuts() {
  usePageShortcuts({
    [KEYS.newChat]: () => openSession(null),
    [KEYS.approvals]: () => openPage("approvals"),
    [KEYS.settings]: () => openPage("settings"),
    [KEYS.closeInspector]: () => inspect(null),
  });
  useShortcuts({
    [KEYS.zoomIn]: () => zoomBy(1),
    // The same key without Shift, on many keyboards.
    "Control+=": () => zoomBy(1),
    [KEYS.zoomOut]: () => zoomBy(-1),
    [KEYS.actualSize]: () => zoomTo(1),
    [KEYS.quit]: backend.closeWindow,
  });
}
