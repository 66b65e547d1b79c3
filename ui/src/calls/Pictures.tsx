import type { Image } from "../backend/types";
import "./pictures.css";

/** SVG is left out, because an SVG file is a document and can hold more than a picture. */
const DRAWN = /^image\/(png|jpeg|gif|webp)$/;

export function Pictures({ images }: { images: Image[] }) {
  const drawn = images.filter(({ mime }) => DRAWN.test(mime)).map((image, at) => ({ ...image, number: at + 1 }));
  if (drawn.length === 0) return null;
  return (
    <span className="pictures">
      {drawn.map(({ mime, base64, number }) => (
        <img key={number} src={`data:${mime};base64,${base64}`} alt={`Part ${number} of the result`} />
      ))}
    </span>
  );
}
