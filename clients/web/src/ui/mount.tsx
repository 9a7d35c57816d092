import "./theme.css";
import "./base.css";
import "./controls.css";
import "./parts.css";
import { type ComponentChild, render } from "preact";
import { LANGUAGE } from "./i18n";
import { followTheme } from "./theme";
import { Toasts } from "./toasts";

/** Starts a page, with the shared styles, theme, language and toasts. */
export function mount(page: ComponentChild, title?: string): void {
  document.documentElement.lang = LANGUAGE;
  if (title) document.title = `${title} · ballworld`;
  followTheme();
  render([page, <Toasts key="toasts" />], document.getElementById("app") ?? document.body);
}
