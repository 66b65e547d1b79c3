const SCROLL_KEYS = ["ArrowUp", "PageUp", "Home", " ", "Tab"];
/** A wheel or a key starts a glide that outlasts its event. */
const GLIDE_MS = 400;

/** Tells whether the reader's own hand is scrolling `view`, until `signal` ends the watch. */
export function watchReader(view: HTMLElement, signal: AbortSignal) {
  let [movedAt, isHolding] = [Number.NEGATIVE_INFINITY, false];
  const options = { passive: true, signal };
  const note = () => {
    movedAt = performance.now();
  };
  const hold = (holds: boolean) => {
    isHolding = holds;
  };

  view.addEventListener("wheel", ({ deltaY }) => deltaY < 0 && note(), options);
  view.addEventListener("touchmove", note, options);
  // The scroll bar is the view's own. A selection that is dragged past the edge scrolls too.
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
