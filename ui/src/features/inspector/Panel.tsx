import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../../kit/Button";
import { inspect } from "../navigation/navigation";

export function Panel({ title, badge, children }: { title: ReactNode; badge?: ReactNode; children: ReactNode }) {
  return (
    <>
      <header className="inspector-bar row">
        <h2 className="truncate">{title}</h2>
        {badge}
        <IconButton className="push" label="Close the inspector" icon={X} onClick={() => inspect(null)} />
      </header>
      <div className="inspector-body">{children}</div>
    </>
  );
}
