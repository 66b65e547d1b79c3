const SCROLL_KEYS = ["ArrowUp", "PageUp", "Home", " ", "Tab"];
/** A wheel or a key starts smooth scrolling that goes on for about this long after the event. */
const GLIDE_MS = 400;

/**
 * Returns a function that says whether the reader, and not the layout, is scrolling `view`. `signal` ends the watch.
 */
export function watchReader(view: HTMLElement, signal: AbortSignal) {
  let movedAt = Number.NEGATIVE_INFINITY;
  let isHolding = false;
  const options = { passive: true, signal };
  const note = () => {
    movedAt = performance.now();
  };
  const hold = (holds: boolean) => {
    isHolding = holds;
  };

  view.addEventListener("wheel", ({ deltaY }) => deltaY < 0 && note(), options);
  view.addEventListener("touchmove", note, options);
  // A press on the scroll bar has the view itself as its target. Dragging a selection past the edge scrolls too.
  view.addEventListener("mousedown", ({ target }) => hold(target === view), options);
  document.addEventListener("mousemove", ({ buttons }) => hold(buttons !== 0), options);
  document.addEventListener("mouseup", () => hold(false), options);
  document.addEventListener(
    "keydown",
    ({ key, target }) => SCROLL_KEYS.includes(key) && !(target instanceof HTMLTextAreaElement) && note(),
    options,
  );
  return () => isHolding || performance.now() - movedAt < GLIDE_MS;
}
