/** Each tone has its colours in theme.css. */
export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";
