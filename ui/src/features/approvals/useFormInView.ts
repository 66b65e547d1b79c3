import { type RefObject, useEffect, useRef } from "react";

/**
 * Moves the focus from a card to the first field of a form that opens in it. As the form grows, its end stays in view,
 * unless that would hide the focused field.
 */
export function useFormInView(card: RefObject<HTMLElement | null>) {
  const form = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const element = form.current;
    if (!element) return;
    if (document.activeElement === card.current) element.querySelector<HTMLElement>("input, select, textarea")?.focus();

    const observer = new ResizeObserver(() => {
      if (!element.contains(document.activeElement)) return;
      for (const part of [element.lastElementChild, document.activeElement]) part?.scrollIntoView({ block: "nearest" });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [card]);

  return form;
}
