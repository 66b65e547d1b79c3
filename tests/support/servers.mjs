import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** Starts an HTTP server on loopback that counts its connections. */
export async function listen(handle) {
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const isForm = request.headers["content-type"]?.includes("urlencoded");
    await handle(
      { url: request.url, headers: request.headers, body: body && !isForm ? JSON.parse(body) : body },
      response,
    );
  });
  const listener = {
    connections: 0,
    end: () => server.close().closeAllConnections(),
  };
  server.on("connection", () => listener.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(listener, { url: `http://127.0.0.1:${server.address().port}` });
}

export function sendJson(response, status, value, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(value));
}

/** Makes a promise that a server can wait for. The test resolves it with `release`. */
export function latch() {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  return Object.assign(released, { release });
}

/** Starts a shop that records each refund. A test can replace `answer` to make the shop hang or fail. */
export async function startShop() {
  const shop = await listen(({ url, body }, response) => {
    shop.refunds.push({ order: url.split("/")[2], amount: body.amount });
    return shop.answer(response);
  });
  return Object.assign(shop, { refunds: [], answer: (response) => sendJson(response, 200, { refunded: true }) });
}
