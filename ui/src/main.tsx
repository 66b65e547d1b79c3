import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "./kit/theme.css";
import "./kit/base.css";

import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { App } from "./app/App";
import { CrashGuard } from "./app/CrashGuard";
import { followUpdates } from "./app/updates";
import { cache } from "./backend/cache";
import { restoreZoom } from "./shortcuts/zoom";

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root");

restoreZoom();
followUpdates();
createRoot(root).render(
  <QueryClientProvider client={cache}>
    <CrashGuard>
      <App />
    </CrashGuard>
  </QueryClientProvider>,
);
