import { Revealed } from "../kit/text/Revealed";
import "./tool-name.css";

export function ToolName({ name }: { name: string }) {
  return <code className="tool-name">{name ? <Revealed text={name} /> : <i>unnamed tool</i>}</code>;
}
