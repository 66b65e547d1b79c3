import type { SessionSummary } from "../../backend/types";
import { onDemand } from "../../kit/onDemand";

const SaveCaseDialog = onDemand(() => import("./SaveCaseDialog"));

export const SaveCase = (props: { session: SessionSummary; onClose: () => void }) => <SaveCaseDialog {...props} />;
