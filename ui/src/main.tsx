import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "./kit/theme.css";
import "./kit/base.css";

import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { App } from "./app/App";
import { CrashGuard } from "./app/CrashGuard";
import { keepOnlyTextMenus } from "./app/contextMenu";
import { preloadChats, prepareFirstScreen } from "./app/firstScreen";
import { followUpdates } from "./app/updates";
import { restoreZoom } from "./app/zoom";
import { cache } from "./backend/cache";

/** The chat's code loads after the first screen is up, but before anyone can have clicked. */
const PRELOAD_AFTER_MS = 300;

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root");

restoreZoom();
keepOnlyTextMenus();
prepareFirstScreen(followUpdates()).then(() => {
  createRoot(root).render(
    <QueryClientProvider client={cache}>
      <CrashGuard>
        <App />
      </CrashGuard>
    </QueryClientProvider>,
  );
  setTimeout(preloadChats, PRELOAD_AFTER_MS);
});
