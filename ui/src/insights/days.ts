/** The start of each of the last `days` local days, and the end of today. A day need not have 24 hours. */
export const dayBounds = (days: number, now: Date) =>
  Array.from({ length: days + 1 }, (_, index) =>
    new Date(now.getFullYear(), now.getMonth(), now.getDate() - days + 1 + index).getTime(),
  );

export const shortDay = (at: number) => new Date(at).toLocaleDateString(undefined, { month: "short", day: "numeric" });
