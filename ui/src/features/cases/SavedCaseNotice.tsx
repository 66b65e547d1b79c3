import { X } from "lucide-react";
import { create } from "zustand";
import type { CaseFile } from "../../backend/types";
import { Button, IconButton } from "../../kit/Button";
import { Callout } from "../../kit/Callout";
import { openPage, useNavigation } from "../navigation/navigation";

const useSavedCase = create<CaseFile | null>(() => null);

export const announceCase = (file: CaseFile | null) => useSavedCase.setState(file, true);

useNavigation.subscribe((now, before) => now.page !== before.page && announceCase(null));

/** Says where a new case was saved, since its dialog has closed by then. */
export function SavedCaseNotice() {
  const file = useSavedCase();
  const isListed = useNavigation((it) => it.page === "tests");
  if (!file) return null;
  const actions = (
    <>
      {!isListed && <Button onClick={() => openPage("tests")}>Open Tests</Button>}
      <IconButton label="Dismiss" icon={X} onClick={() => announceCase(null)} />
    </>
  );
  return (
    <div className="banners">
      <Callout tone="good" title={`Saved the test case “${file.name}”`} actions={actions}>
        <code>{file.path}</code>
      </Callout>
    </div>
  );
}
