import { type RefObject, useEffect, useRef } from "react";

/** Whether a card's end has been in view. While it has not, asking moves a screen towards it. */
export function useEndSeen(card: RefObject<HTMLElement | null>) {
  const seen = useRef(false);

  useEffect(() => {
    const [whole, end] = [card.current, card.current?.lastElementChild];
    if (!whole || !end) return;
    const sight = new IntersectionObserver((entries) => {
      seen.current ||= entries.some((it) => it.isIntersecting);
    });
    // A card that has grown has a new end.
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
