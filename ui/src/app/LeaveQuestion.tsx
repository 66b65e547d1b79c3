import { leaveAnyway, stay, useNavigation } from "../features/navigation/navigation";
import { Dialog } from "../kit/Dialog";

export function LeaveQuestion() {
  const asked = useNavigation((it) => it.leaving !== null);
  if (!asked) return null;
  return (
    <Dialog
      title="Discard your changes?"
      description="They have not been saved."
      confirm="Discard"
      danger
      onSubmit={async () => leaveAnyway()}
      onClose={stay}
    />
  );
}
