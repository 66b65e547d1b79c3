/**
 * The web view's context menu offers Back and Reload, which would drop unsaved changes. So only the menu for text
 * stays.
 */
export function keepOnlyTextMenus() {
  document.addEventListener("contextmenu", (event) => {
    const { target } = event;
    const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    const selection = getSelection();
    const boxes = selection?.rangeCount && !selection.isCollapsed ? selection.getRangeAt(0).getClientRects() : [];
    const isOnSelection = [...boxes].some(
      ({ left, right, top, bottom }) => event.x >= left && event.x <= right && event.y >= top && event.y <= bottom,
    );
    if (!isField && !isOnSelection) event.preventDefault();
  });
}
