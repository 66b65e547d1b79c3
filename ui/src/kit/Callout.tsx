import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { ApiError } from "../backend/types";
import type { Tone } from "./tone";
import "./callout.css";

const ICONS = { neutral: Info, accent: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

type Props = { tone?: Tone; icon?: LucideIcon; title?: ReactNode; actions?: ReactNode; children?: ReactNode };

export function Callout({ tone = "neutral", icon: Icon = ICONS[tone], title, actions, children }: Props) {
  return (
    <div className="callout" data-tone={tone} role={tone === "bad" ? "alert" : "status"}>
      <Icon />
      <div className="callout-body">
        <div className="callout-text">
          {title && <strong>{title}</strong>}
          {children && <div>{children}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
    </div>
  );
}

/** Shows an error's message, or nothing if there is no error. */
export function ErrorCallout({ error, ...rest }: Pick<Props, "title" | "actions"> & { error: ApiError | null }) {
  return (
    error && (
      <Callout tone="bad" {...rest}>
        {error.message}
      </Callout>
    )
  );
}
