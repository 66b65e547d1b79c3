import { expect, test } from "vitest";
import { curlVariables } from "./Wire";

test("only what the shell would fill in is named", () => {
  const curl = `curl 'url' \\
  --header 'authorization: Bearer '"$API_KEY" \\
  --header 'x-org: '"$HEADER_X_ORG" \\
  --data-binary @- <<'BODY'
{"text":"$HEADER_NO"}
BODY`;
  expect(curlVariables(curl)).toEqual(["$API_KEY", "$HEADER_X_ORG"]);
});
