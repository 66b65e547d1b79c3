import type { ReactNode } from "react";
import "./section.css";

type Props = { title: string; hint?: string; actions?: ReactNode; children?: ReactNode };

export const Section = ({ title, hint, actions, children }: Props) => (
  <section className="section card stack" aria-label={title}>
    <header className="row">
      <div>
        <h2>{title}</h2>
        {hint && <p className="muted">{hint}</p>}
      </div>
      {actions}
    </header>
    {children}
  </section>
);
