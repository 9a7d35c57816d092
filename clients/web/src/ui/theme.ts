import { useEffect, useState } from "preact/hooks";

export type Theme = "light" | "dark";

export function useMediaQuery(query: string): boolean {
  const [matches, setMatches] = useState(() => matchMedia(query).matches);
  useEffect(() => {
    const media = matchMedia(query);
    const update = () => setMatches(media.matches);
    update();
    media.addEventListener("change", update);
    return () => media.removeEventListener("change", update);
  }, [query]);
  return matches;
}

const DARK = "(prefers-color-scheme: dark)";

/** The system's theme, unless the address has `?theme=light` or `?theme=dark`. */
function chooseTheme(systemIsDark: boolean): Theme {
  const asked = new URLSearchParams(location.search).get("theme");
  if (asked === "light" || asked === "dark") return asked;
  return systemIsDark ? "dark" : "light";
}

export function useTheme(): Theme {
  return chooseTheme(useMediaQuery(DARK));
}

/** Keeps `data-theme` on the root element current, for theme.css. */
export function followTheme(): void {
  const media = matchMedia(DARK);
  const apply = () => {
    document.documentElement.dataset.theme = chooseTheme(media.matches);
  };
  apply();
  media.addEventListener("change", apply);
}
