import { type RefObject, useEffect, useEffectEvent } from "react";

const IS_MAC = navigator.platform.startsWith("Mac");

/**
 * A shortcut is written as in `aria-keyshortcuts`, such as "E" or "Control+Shift+Enter". On a Mac, Command replaces
 * Control.
 */
export type Shortcut = string;

export type Shortcuts = Record<Shortcut, () => void>;

export const shortcutLabel = (shortcut: Shortcut) =>
  shortcut.replace("Control", IS_MAC ? "⌘" : "Ctrl").replace("Escape", "Esc");

function pressed({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): Shortcut {
  const name = key.length === 1 ? key.toUpperCase() : key;
  // Shift counts only with a letter or a named key, because a sign or a digit needs it on some keyboards.
  const shifted = shiftKey && /^\p{L}/u.test(key);
  return [(ctrlKey || metaKey) && "Control", altKey && "Alt", shifted && "Shift", name].filter(Boolean).join("+");
}

const takesKeys = (target: EventTarget | null) =>
  target instanceof Element && target.matches("input:not([type=checkbox]), textarea, select");

/**
 * Acts on keys pressed within `scope`, or anywhere without one. Plain keys are left to a field that has the focus.
 * A key that is held down acts once.
 */
export const useShortcuts = (actions: Shortcuts, scope?: RefObject<HTMLElement | null>) =>
  useKeys(document, actions, (event) => !scope || !!scope.current?.contains(event.target as Node));

/**
 * Acts on keys that leave or change the page. They are off while a dialog or menu is open, and a nearer handler gets
 * Escape first.
 */
export const usePageShortcuts = (actions: Shortcuts) =>
  useKeys(window, actions, ({ key, defaultPrevented }) => {
    const isTaken = key === "Escape" && defaultPrevented;
    return !isTaken && !document.querySelector("[role=dialog], [role=menu]");
  });

function useKeys(source: Document | Window, actions: Shortcuts, applies: (event: KeyboardEvent) => boolean) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const shortcut = pressed(event);
    const action = actions[shortcut];
    if (!action || event.isComposing || !applies(event)) return;
    if (takesKeys(event.target) && !shortcut.startsWith("Control") && shortcut !== "Escape") return;
    event.preventDefault();
    if (!event.repeat) action();
  });

  useEffect(() => {
    const listener = (event: Event) => onKeyDown(event as KeyboardEvent);
    source.addEventListener("keydown", listener);
    return () => source.removeEventListener("keydown", listener);
  }, [source]);
}
