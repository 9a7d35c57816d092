import type { BallworldError } from "ballworld";

/** A refusal's message without the path that it starts with, for showing beside that field. */
export function wordsOf({ message, path }: BallworldError): string {
  const words = message
    .replace(`${path}: `, "")
    .replace(/^prizes\[(\d+)\]/, (_, index) => `prize ${Number(index) + 1}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}
