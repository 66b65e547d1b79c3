import type { CheckEntry, CheckResult, LimitEntry, ToolEntry, ToolRow } from "../../backend/types";
import type { Editing } from "../config/useEditor";
import type { Unit } from "./amount";
import type { Parameter, RuleField } from "./fields";

/** Each section of the rules page gets these props: the draft, and what is known of the example call. */
export type RulesEditing = Editing<ToolEntry> & {
  tool: ToolRow;
  parameters: Parameter[];
  fields: RuleField[];
  /** This is what the customer wrote before the example call. */
  message: string;
  unit: Unit | null;
  /** This is the currency of the example call, in which numbers are shown if the tool has no fixed one. */
  currency: string | null;
  resultOf: (rule: CheckEntry | LimitEntry) => CheckResult | undefined;
};
