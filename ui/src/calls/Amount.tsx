import type { BriefingView, Money } from "../backend/types";
import { Revealed } from "../kit/text/Revealed";
import "./amount.css";

export const Amount = ({ amount }: { amount: Money | null }) =>
  amount && (
    <strong className="amount">
      <Revealed text={amount.text} />
    </strong>
  );

/** Returns a call's amount, unless its title already says it. */
export const amountBesideTitle = ({ title, amount }: BriefingView) =>
  amount && title?.includes(amount.text) ? null : amount;
