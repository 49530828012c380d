const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

export const number = (value: number): string => NUMBER.format(value);

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const counted = (count: number, noun: string): string =>
  `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Such as 1:05, or 1:05.25 with two decimals. */
export function clockTime(seconds: number, decimals = 0): string {
  const scale = 10 ** decimals;
  const parts = Math.floor(seconds * scale + 1e-6);
  const rest = ((parts % (60 * scale)) / scale).toFixed(decimals);
  return `${Math.floor(parts / (60 * scale))}:${rest.padStart(decimals ? decimals + 3 : 2, "0")}`;
}
