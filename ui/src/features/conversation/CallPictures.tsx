import { useQuery } from "@tanstack/react-query";
import { backend } from "../../backend/methods";
import type { CallId } from "../../backend/types";
import { Pictures } from "../../calls/Pictures";
import { inspect } from "../navigation/navigation";

/** Shows thumbnails of a result's pictures. A click opens them in the inspector. */
export function CallPictures({ call }: { call: CallId }) {
  const queryFn = async () => (await backend.callDetail(call)).images;
  const { data = [] } = useQuery({ queryKey: ["pictures", call], queryFn, gcTime: 0 });
  return (
    <button
      type="button"
      className="call-pictures"
      aria-label="Show the pictures"
      onClick={() => inspect({ type: "call", call, tab: "Result" })}
    >
      <Pictures images={data} />
    </button>
  );
}
