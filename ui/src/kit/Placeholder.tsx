import type { UseQueryResult } from "@tanstack/react-query";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { toApiError } from "../backend/apiError";
import { Button } from "./Button";
import { ErrorCallout } from "./Callout";
import type { Tone } from "./tone";
import "./placeholder.css";

type Props = { icon: LucideIcon; tone?: Tone; title: string; children: ReactNode };

/** Fills a page that has nothing to show, and says why. */
export function Placeholder({ icon: Icon, tone = "neutral", title, children }: Props) {
  return (
    <div className="placeholder">
      <span className="placeholder-icon" data-tone={tone}>
        <Icon />
      </span>
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** Shows a query's data, its error, or that it is loading. */
export function Loaded<T>({ query, children }: { query: UseQueryResult<T>; children: (data: T) => ReactNode }) {
  if (query.error) {
    const retry = <Button onClick={() => query.refetch()}>Try again</Button>;
    return <ErrorCallout error={toApiError(query.error)} title="This could not be read" actions={retry} />;
  }
  if (query.data !== undefined) return children(query.data);
  return (
    <p className="loading row muted" role="status">
      <LoaderCircle /> Loading
    </p>
  );
}
