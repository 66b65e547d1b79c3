import { Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "./Button";
import { Input } from "./Field";
import { count } from "./text/format";
import "./long-list.css";

const PAGE = 40;

/** Rows come a page at a time, since there may be thousands. */
export function LongList<Item>({ items, children }: { items: Item[]; children: (item: Item) => ReactNode }) {
  const [shown, setShown] = useState(PAGE);
  if (items.length === 0) return null;
  return (
    <ul className="long-list plain-list">
      {items.slice(0, shown).map(children)}
      {items.length > shown && (
        <li className="row">
          <span className="muted">{`${count(shown)} of ${count(items.length)}`}</span>
          <Button className="push" onClick={() => setShown(shown + PAGE)}>
            Show more
          </Button>
        </li>
      )}
    </ul>
  );
}

type SearchProps = { label: string; text: string; onChange: (text: string) => void };

export const SearchBox = ({ label, text, onChange }: SearchProps) => (
  <span className="search-box">
    <Search />
    <Input
      aria-label={label}
      placeholder={label}
      value={text}
      onChange={(event) => onChange(event.target.value)}
      onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
    />
  </span>
);
