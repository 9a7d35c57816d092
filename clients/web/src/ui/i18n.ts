/** The first of the browser's languages that the pages speak. */
export const LANGUAGE = navigator.languages.find((tag) => /^(en|zh)\b/.test(tag))?.startsWith("zh")
  ? "zh-Hans"
  : "en";

/** Picks the reader's strings. The Chinese ones must have the English ones' keys and arguments. */
export function localize(english: string, chinese: string): string;
export function localize<Strings>(english: Strings, chinese: NoInfer<Strings>): Strings;
export function localize<Strings>(english: Strings, chinese: Strings): Strings {
  return LANGUAGE === "en" ? english : chinese;
}

const numbers = new Intl.NumberFormat(LANGUAGE);

export function formatNumber(value: number): string {
  return numbers.format(value);
}

/** A count with its English noun: "1 ball", "1,200 balls". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}
