import { expect, test } from "vitest";
import { joinCommand, splitCommand } from "./commandLine";

test("a pasted line is split as a shell would", () => {
  expect(splitCommand(`npx  -y \\\n "my docs" a\\ b '' --x='1 2' C:\\srv`)).toEqual({
    words: ["npx", "-y", "my docs", "a b", "", "--x=1 2", "C:\\srv"],
  });
});

test.each(["cat a | wc", "echo $HOME", "say 'hello", "KEY=1 serve"])("%s is refused, not guessed at", (line) => {
  expect(splitCommand(line)).toHaveProperty("error");
});

test("any words come back from their line", () => {
  const words = ["sh", "-c", `echo "it's" $$ | wc`, "", "C:\\a b\\"];
  expect(splitCommand(joinCommand(words))).toEqual({ words });
});
