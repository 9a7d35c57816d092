/** The folder that the server is mounted at. */
export const BASE = new URL(".", location.href);

/** Where the host's token is kept: the console stores it, and the players' page uses it too. */
export const HOST_KEY = "host-key";

/** Worlds under different sub-paths of one origin share a storage. */
const stored = (key: string) => `ballworld:${BASE.pathname}:${key}`;

/** A browser that blocks storage throws on any use of it; values then last for this visit. */
const thisVisit = new Map<string, string | undefined>();

export function recall(key: string): string | undefined {
  try {
    return localStorage.getItem(stored(key)) ?? undefined;
  } catch {
    return thisVisit.get(key);
  }
}

/** Keeps a value in this browser, or with `undefined` forgets it. */
export function remember(key: string, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(stored(key));
    else localStorage.setItem(stored(key), value);
  } catch {
    thisVisit.set(key, value);
  }
}
