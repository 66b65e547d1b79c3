import { Undo2 } from "lucide-react";
import { Callout } from "../../kit/Callout";
import { Fold } from "../../kit/Fold";
import { TextBlock } from "../../kit/TextBlock";
import { Revealed } from "../../kit/text/Revealed";
import "./answer.css";

/** Shows an answer that did not match its schema. `repair` is what the model was told about it. */
export const SentBack = ({ text, repair }: { text: string; repair: string }) => (
  <Callout icon={Undo2} title="This answer was sent back">
    <p className="repair muted">
      <Revealed text={repair} allowed={"\n"} />
    </p>
    <Fold summary="What it had answered">
      <TextBlock title="The answer" text={text} />
    </Fold>
  </Callout>
);
