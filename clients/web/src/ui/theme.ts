import { useMediaQuery } from "./use-media-query";

type Theme = "light" | "dark";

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
