import { create } from "zustand";
import { persist } from "zustand/middleware";
import { toApiError } from "../../backend/apiError";
import { backend } from "../../backend/methods";
import type { SessionId } from "../../backend/types";
import { PLAYGROUND } from "../../kit/text/format";

/** All playground calls go to one session, so that they do not crowd the list of chats. */
export const usePlayground = create<{ session: SessionId | null }>()(
  persist(() => ({ session: null as SessionId | null }), { name: "playground" }),
);

export async function callByHand(tool: string, json: string) {
  const submit = (session: SessionId | null) => backend.submit({ session, agent: PLAYGROUND, tool, arguments: json });
  const session = await submit(usePlayground.getState().session).catch((thrown) => {
    if (toApiError(thrown).code === "not_found") return submit(null);
    throw thrown;
  });
  usePlayground.setState({ session });
}
