import { useState } from "react";
import { shortcutLabel } from "../../kit/shortcuts";

const USUAL = "Control+Enter";

/**
 * Approving always needs Ctrl, so typing cannot approve. A flagged call needs Shift too, so that nobody approves it out
 * of habit.
 */
export function useApproveKeys(flagged: boolean, approve: () => void) {
  const [byHabit, setByHabit] = useState(false);
  const keys = flagged ? "Control+Shift+Enter" : USUAL;
  return {
    keys,
    actions: { [USUAL]: () => setByHabit(true), [keys]: approve },
    reminder: flagged && byHabit && `This call is flagged. Read why, then approve it with ${shortcutLabel(keys)}.`,
  };
}
