import { expect, test } from "vitest";
import type { KeyStatus } from "../../backend/types";
import { anOverview } from "../../testing/config";
import { type Answers, sent } from "../../testing/fakeTransport";
import { click, clickText, field, fill, see, show, texts } from "../../testing/page";
import SettingsPage from "./SettingsPage";

const showSettings = (answers: Answers) =>
  show(<SettingsPage overview={anOverview()} />, {
    overview: anOverview(),
    keyStatus: { type: "missing" },
    ...answers,
  });

test.each<[KeyStatus, string, string[]]>([
  [{ type: "missing" }, "No key is saved.", ["Add a key"]],
  [{ type: "keychain" }, "Its key is in the system keychain.", ["Replace key", "Remove key"]],
  [{ type: "environment", also_saved: true }, "LOCAL_KEY, and the one in the keychain is not used.", ["Remove key"]],
  [{ type: "no_keychain", reason: "No bus." }, "set LOCAL_KEY in the environment", []],
])("the key status %j has its own words and buttons", async (keyStatus, words, buttons) => {
  showSettings({ keyStatus });
  await see(words, ".settings-card");
  expect(texts(".settings-card > .stack button")).toEqual(buttons);
});

test("a key leaves its field as it is sent, even if it cannot be saved", async () => {
  showSettings({ saveKey: () => Promise.reject({ code: "keychain", message: "It is locked." }) });
  await click("Add a key");
  await fill("API key", "sk-test-7f3a");
  await click("Save key");
  await see("It is locked.", "[role=alert]");
  expect(sent("saveKey")).toEqual([{ provider: "local", key: "sk-test-7f3a" }]);
  expect((await field("API key")).value).toBe("");
});

test("telemetry says when the environment overrides it", async () => {
  showSettings({
    telemetry: {
      endpoint: null,
      content: false,
      overridden_by: "OTEL_EXPORTER_OTLP_ENDPOINT",
      is_on: true,
      sends_content: true,
      failure: null,
    },
  });
  await clickText("Telemetry");
  expect(await see("The environment overrides this page", ".callout")).toMatch(
    /ENDPOINT sets the address.*turns message text on/,
  );
  await see("On, with message text", ".badge");
});
