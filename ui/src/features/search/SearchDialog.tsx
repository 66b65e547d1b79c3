import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Command } from "cmdk";
import { LoaderCircle, Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { useLayoutEffect, useRef, useState } from "react";
import { toApiError } from "../../backend/apiError";
import { backend } from "../../backend/methods";
import type { SearchHit } from "../../backend/types";
import { ErrorCallout } from "../../kit/Callout";
import { plural } from "../../kit/text/format";
import { useDebounced } from "../../kit/useDebounced";
import { openSession, showInChat } from "../navigation/navigation";
import { ChatHits, hitValue } from "./ChatHits";
import { byChat, linkTargetOf } from "./hits";
import "../../kit/dialog.css";
import "./search.css";

const MAX_HITS = 50;

export default function SearchDialog({ onClose }: { onClose: () => void }) {
  const [opener] = useState(document.activeElement);
  const hasChosen = useRef(false);
  const [typed, setTyped] = useState("");
  const words = useDebounced(typed.trim());
  const { data, error, isFetching } = useQuery({
    queryKey: ["search", words],
    queryFn: async () => ({ words, hits: words ? await backend.searchSessions(words) : [] }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const hits = data?.hits ?? [];
  const chats = byChat(hits);
  const searching = typed.trim() !== "" && (isFetching || words !== typed.trim());

  // cmdk selects the first item when the words change, before their hits arrive. So we select it again when they do.
  const [selected, setSelected] = useState("");
  useLayoutEffect(() => {
    const first = data?.hits[0];
    if (first) setSelected(hitValue(first.session, 0));
  }, [data]);

  function choose(hit: SearchHit) {
    const linkTarget = linkTargetOf(hit);
    hasChosen.current = true;
    onClose();
    if (linkTarget) showInChat(hit.session, linkTarget);
    else openSession(hit.session);
  }

  function giveFocusBack() {
    const isTaken = hasChosen.current && document.activeElement !== document.body;
    if (!isTaken && opener instanceof HTMLElement) opener.focus();
  }

  function note() {
    if (searching) return "Searching. The first search can take a few seconds.";
    if (data?.words) return `No chat has all of “${data.words}” in one place.`;
    return "Finds messages, replies, calls and results that hold each word.";
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="scrim">
          <Dialog.Content className="search floating" aria-describedby={undefined} onCloseAutoFocus={giveFocusBack}>
            <Dialog.Title className="unseen">Search chats</Dialog.Title>
            <Command
              label="Words to find"
              shouldFilter={false}
              vimBindings={false}
              loop
              value={selected}
              onValueChange={setSelected}
            >
              <div className="search-field row">
                {searching ? <LoaderCircle /> : <Search />}
                <Command.Input placeholder="Search all chats" value={typed} onValueChange={setTyped} />
              </div>
              <Command.List label="Hits" hidden={hits.length === 0}>
                {chats.map((chat) => (
                  <ChatHits key={`${data?.words} ${chat[0].session}`} hits={chat} onChoose={choose} />
                ))}
              </Command.List>
            </Command>
            {error && <ErrorCallout error={toApiError(error)} title="The search failed" />}
            {!error && hits.length === 0 && (
              <p className="search-note muted" role="status">
                {note()}
              </p>
            )}
            <footer className="row muted">
              <span role="status">
                {hits.length >= MAX_HITS
                  ? `The newest ${MAX_HITS} hits. Add a word to find older ones.`
                  : hits.length > 0 && `Found in ${plural(chats.length, "chat")}`}
              </span>
              <kbd className="push">↑</kbd>
              <kbd>↓</kbd> move <kbd>Enter</kbd> open <kbd>Esc</kbd> close
            </footer>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
