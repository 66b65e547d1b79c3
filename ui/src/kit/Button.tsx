import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { type Shortcut, shortcutLabel } from "./shortcuts";
import "./button.css";

type Props = ComponentProps<"button"> & {
  look?: "primary" | "plain" | "quiet" | "danger";
  icon?: LucideIcon;
  busy?: boolean;
  /** The button only shows the shortcut. `useShortcuts` makes it work. */
  shortcut?: Shortcut;
};

export function Button({ look = "plain", icon, busy, shortcut, className = "", children, ...rest }: Props) {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      className={`button ${className}`}
      data-look={look}
      aria-busy={busy}
      aria-keyshortcuts={shortcut}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
      {shortcut && <kbd aria-hidden>{shortcutLabel(shortcut)}</kbd>}
    </button>
  );
}

export function IconButton({ label, className = "", ...rest }: Props & { label: string; icon: LucideIcon }) {
  return <Button look="quiet" className={`icon-button ${className}`} aria-label={label} title={label} {...rest} />;
}
