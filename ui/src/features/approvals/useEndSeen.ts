import { type RefObject, useEffect, useRef } from "react";

/**
 * Returns a function that says whether the card's end has been in view. If it has not, the function scrolls towards it.
 */
export function useEndSeen(card: RefObject<HTMLElement | null>) {
  const seen = useRef(false);

  useEffect(() => {
    const whole = card.current;
    const end = card.current?.lastElementChild;
    if (!whole || !end) return;
    const sight = new IntersectionObserver((entries) => {
      seen.current ||= entries.some((it) => it.isIntersecting);
    });
    // When the card changes size, its end must be seen again.
    const size = new ResizeObserver(() => {
      seen.current = false;
      sight.disconnect();
      sight.observe(end);
    });
    size.observe(whole);
    return () => {
      size.disconnect();
      sight.disconnect();
    };
  }, [card]);

  return () => {
    const page = card.current?.closest(".page-body");
    if (!seen.current) page?.scrollBy({ top: page.clientHeight * 0.8 });
    return seen.current;
  };
}
