import type { ComponentProps } from "preact";
import { Icon, type IconName } from "./icon";

export interface ButtonProps extends Omit<ComponentProps<"button">, "class"> {
  kind?: "plain" | "primary" | "gold" | "danger" | "quiet";
  size?: "small" | "normal" | "large";
  icon?: IconName;
  /** The name of a button that shows only its icon, or says more than its text. */
  label?: string;
  class?: string;
}

export function Button(props: ButtonProps) {
  const {
    kind = "plain",
    size = "normal",
    icon,
    label,
    class: extra = "",
    children,
    ...rest
  } = props;
  return (
    <button
      type="button"
      class={`button button-${kind} button-${size} ${children ? "" : "button-icon"} ${extra}`}
      aria-label={label}
      title={label}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
