import { useState } from "react";
import { shortcutLabel } from "../../kit/shortcuts";

const USUAL = "Control+Enter";

/** No letter approves, so typing cannot. A flagged call wants other keys, which breaks the habit of a long queue. */
export function useApproveKeys(flagged: boolean, approve: () => void) {
  const [byHabit, setByHabit] = useState(false);
  const keys = flagged ? "Control+Shift+Enter" : USUAL;
  return {
    keys,
    actions: { [USUAL]: () => setByHabit(true), [keys]: approve },
    reminder: flagged && byHabit && `This call is flagged. Read why, then approve it with ${shortcutLabel(keys)}.`,
  };
}
