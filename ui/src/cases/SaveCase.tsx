import { lazy, Suspense } from "react";
import type { SessionSummary } from "../backend/types";

const SaveCaseDialog = lazy(() => import("./SaveCaseDialog"));

export const SaveCase = (props: { session: SessionSummary; onClose: () => void }) => (
  <Suspense>
    <SaveCaseDialog {...props} />
  </Suspense>
);
