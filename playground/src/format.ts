const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

export const number = (value: number): string => NUMBER.format(value);

const FIGURE = new Intl.NumberFormat("en", {
  maximumFractionDigits: 2,
  maximumSignificantDigits: 3,
  roundingPriority: "morePrecision",
});

/** Two decimals, or three digits of a small number. */
export const figure = (value: number): string => FIGURE.format(value);

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const counted = (count: number, noun: string): string =>
  `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A name as people type it, whatever its case and whatever is between its words. */
export const plain = (text: string): string =>
  text
    .toLowerCase()
    .replaceAll(/[\s_-]+/g, " ")
    .trim();

/** Such as 1:05, 2:01:05, or 1:05.25 with two decimals. */
export function clockTime(seconds: number, decimals = 0): string {
  const scale = 10 ** decimals;
  const parts = Math.floor(seconds * scale + 1e-6);
  const minutes = Math.floor(parts / (60 * scale));
  const rest = ((parts % (60 * scale)) / scale).toFixed(decimals);
  const lead =
    minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
  return `${lead}:${rest.padStart(decimals ? decimals + 3 : 2, "0")}`;
}

/** Such as 3.2 s, 5 min 20 s or 2 h 5 min. */
export function duration(seconds: number): string {
  const [whole, minutes] = [Math.round(seconds), Math.round(seconds / 60)];
  if (whole < 60) return `${number(seconds)} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min${whole % 60 ? ` ${whole % 60} s` : ""}`;
  return `${number(Math.floor(minutes / 60))} h${minutes % 60 ? ` ${minutes % 60} min` : ""}`;
}
