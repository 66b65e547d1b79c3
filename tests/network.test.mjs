// These tests check that the real command uses the system's proxy and certificates. Each server is on this computer.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const binary = fileURLToPath(new URL("../target/debug/countersign", import.meta.url));

function newHome(t) {
  const home = mkdtempSync(join(tmpdir(), "countersign-"));
  t.after(() => rmSync(home, { recursive: true }));
  return home;
}

/** Starts a model that replies with the URL of the request. */
async function listen(t, server) {
  server.on("request", (request, response) => {
    const chunk = { choices: [{ delta: { content: request.url }, finish_reason: "stop" }] };
    response.end(`data: ${JSON.stringify(chunk)}\n\n`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return server.address().port;
}

function ask(home, address, variables) {
  writeFileSync(
    join(home, "config.toml"),
    `providers.main = { format = "openai-chat", base_url = "${address}", keychain = false }
     agents.support = { provider = "main", model = "any" }`,
  );
  const env = { COUNTERSIGN_HOME: home, ...variables };
  return new Promise((resolve) => {
    execFile(binary, ["run", "--json", "Hi"], { env }, (_, stdout) => resolve(JSON.parse(stdout)));
  });
}

test("a request goes through the system's proxy, unless its server is on this computer", async (t) => {
  const [home, port] = [newHome(t), await listen(t, http.createServer())];
  const variables = { HTTP_PROXY: `http://127.0.0.1:${port}` };
  assert.equal((await ask(home, "http://models.test/v1", variables)).text, "http://models.test/v1/chat/completions");
  assert.equal((await ask(home, `http://127.0.0.1:${port}/v1`, variables)).text, "/v1/chat/completions");
});

test("a server is trusted only with a certificate that the system has", async (t) => {
  const home = newHome(t);
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(home, name));
  const subject = [
    "-subj",
    "/CN=test",
    "-addext",
    "subjectAltName=IP:127.0.0.1",
    "-addext",
    "basicConstraints=CA:FALSE",
  ];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", cert, ...subject], {
    stdio: "ignore",
  });
  const port = await listen(t, https.createServer({ key: readFileSync(key), cert: readFileSync(cert) }));
  const address = `https://127.0.0.1:${port}/v1`;
  assert.match((await ask(home, address, {})).error, /certificate/);
  assert.equal((await ask(home, address, { SSL_CERT_FILE: cert })).text, "/v1/chat/completions");
});
