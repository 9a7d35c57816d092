import { useEffect, useState } from "preact/hooks";

const RETRY_MS = 2000;

/**
 * The latest answer of `load`, asked for again when `keys` change and, given `everyMs`, that often
 * while the tab is visible. A failure keeps the last answer and is retried.
 */
export function useFetched<T>(load: () => Promise<T>, keys: unknown[], everyMs?: number) {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    let current = true;
    let timer: number | undefined;
    const again = (ms: number | undefined) => {
      if (current && ms) timer = window.setTimeout(() => (document.hidden ? again(ms) : ask()), ms);
    };
    const ask = () =>
      load().then(
        (answer) => {
          if (current) setValue(answer);
          again(everyMs);
        },
        () => again(everyMs ?? RETRY_MS),
      );
    ask();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, keys);
  return value;
}
