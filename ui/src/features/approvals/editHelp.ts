import type { BriefingView, Choices } from "../../backend/types";
import { lineWithId } from "../../calls/labels";
import { parseExact } from "../../kit/json/exactJson";
import type { Help } from "../../kit/schema-form/fieldHelp";

/** An item that a person adds to a list has the same choices as the list's other items. */
const withoutPositions = (pointer: string) => pointer.replace(/\/\d+(?=\/|$)/g, "/-");

/** Gives each field of an edit its records to pick from, and the amount's field its money. */
export const editHelp =
  (all: Choices[], briefing: BriefingView | undefined) =>
  (pointer: string): Help => {
    const offered = all.filter((it) => it.options.length > 0);
    const found =
      offered.find((it) => it.at === pointer) ??
      offered.find((it) => withoutPositions(it.at) === withoutPositions(pointer));
    const choices = found?.options.map(({ json, line }) => ({ json, line: lineWithId(line, parseExact(json)) }));
    const amount = briefing?.amount_at === pointer ? briefing.amount : null;
    return { choices, meaning: amount ? `= ${amount.text}` : undefined };
  };
