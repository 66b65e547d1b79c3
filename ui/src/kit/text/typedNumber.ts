/** A reading is a number as JSON writes it, or the reason why the typed text is not a number. */
export type Reading = { json: string } | { error: string };

const PLAIN = /^(\d*)(?:[.,](\d+))?$/;
const GROUPED = /^([1-9]\d{0,2}([.,'’ ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
const EXPONENT = /^(0|[1-9]\d*)(\.\d+)?e[+-]?\d+$/i;
/** A number such as 1,049 is over a thousand in some countries, and a little over one in others. */
const AMBIGUOUS = /^([1-9]\d{0,2})[.,](\d{3})$/;

const significant = (json: string) => json.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "");

/** The engine holds a whole number in 64 bits, and any other as a double. */
function isKeptExactly(json: string) {
  if (/^-?\d+$/.test(json)) return BigInt(json) >= -(2n ** 63n) && BigInt(json) < 2n ** 64n;
  return Number.isFinite(Number(json)) && significant(String(Number(json))) === significant(json);
}

function unsigned(digits: string) {
  if (EXPONENT.test(digits)) return digits;
  const plain = PLAIN.exec(digits);
  const grouped = GROUPED.exec(digits);
  const [whole, fraction] = plain ? [plain[1], plain[2]] : [grouped?.[1], grouped?.[3]];
  if (!whole && !fraction) return null;
  const units = (whole ?? "").replace(/\D/g, "").replace(/^0+/, "") || "0";
  return fraction ? `${units}.${fraction}` : units;
}

/** Reads a number as people write it. A text that could mean two numbers is refused. */
export function readNumber(typed: string): Reading {
  const text = typed.trim().replace(/\s/g, " ");
  if (text === "") return { error: "Enter a number." };
  const sign = /^[-−]/.test(text) ? "-" : "";
  const digits = text.replace(/^[-−+]/, "");

  const [, whole, rest] = AMBIGUOUS.exec(digits) ?? [];
  if (whole) {
    const small = rest?.endsWith("0") ? Number(`${whole}.${rest}`) : `${whole}.${rest}0`;
    return { error: `“${text}” can be read in two ways. Write ${sign}${whole}${rest} or ${sign}${small}.` };
  }
  const number = unsigned(digits);
  if (number === null) return { error: `“${text}” is not a number. Write it like 1049.90, with no unit.` };
  return isKeptExactly(sign + number) ? { json: sign + number } : { error: `“${text}” has too many digits to send.` };
}
