import fc from "fast-check";
import { expect } from "vitest";
import { propertyTest, textOf } from "../../testing/properties";
import { joinCommand, splitCommand } from "./commandLine";

const words = fc.array(textOf(["a", "é", " ", "\n", "\r\n", "\t", "'", '"', "\\", "$", "|", "="], 5), { maxLength: 4 });

propertyTest(
  "words come back from the line that they were joined into",
  fc.property(words, (rest) => {
    expect(splitCommand(joinCommand(["run", ...rest]))).toEqual({ words: ["run", ...rest] });
  }),
);

propertyTest(
  "words come back from a POSIX shell's single quotes, across continued lines",
  fc.property(words, fc.constantFrom(" ", "\t ", " \\\n  ", " \\\r\n"), (rest, gap) => {
    const quoted = rest.map((word) => `'${word.replaceAll("'", "'\\''")}'`);
    expect(splitCommand(["run", ...quoted].join(gap))).toEqual({ words: ["run", ...rest] });
  }),
);
