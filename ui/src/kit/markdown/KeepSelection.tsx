import { Component, type ReactNode } from "react";

type Ends = [anchor: Node, anchorOffset: number, focus: Node, focusOffset: number];

function selectedEnds(): Ends | null {
  const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0, type } = getSelection() ?? {};
  return type === "Range" && anchorNode && focusNode ? [anchorNode, anchorOffset, focusNode, focusOffset] : null;
}

const stillHas = (node: Node, offset: number) =>
  node.isConnected && offset <= (node instanceof Text ? node.length : node.childNodes.length);

/**
 * React replaces a growing text node's whole text, which drops a selection in it. This component restores the
 * selection.
 */
export class KeepSelection extends Component<{ children: ReactNode }> {
  getSnapshotBeforeUpdate() {
    return selectedEnds();
  }

  componentDidUpdate(_props: unknown, _state: unknown, before: Ends | null) {
    if (!before) return;
    const now = selectedEnds();
    if (before.every((it, position) => it === now?.[position])) return;
    if (stillHas(before[0], before[1]) && stillHas(before[2], before[3])) getSelection()?.setBaseAndExtent(...before);
  }

  render() {
    return this.props.children;
  }
}
