import { moment } from "../kit/text/format";
import { useNow } from "../kit/useNow";

function ageWords(ms: number) {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min`;
  if (minutes < 48 * 60) return `${Math.floor(minutes / 60)} h`;
  return `${Math.floor(minutes / (24 * 60))} days`;
}

/** Says how long ago something happened. */
export function Age({ at }: { at: number }) {
  return (
    // The exact time is written only when it is pointed at, since formatting hundreds of dates is slow.
    <time className="age" onPointerEnter={(event) => event.currentTarget.setAttribute("title", moment(at))}>
      {ageWords(useNow() - at)}
    </time>
  );
}
