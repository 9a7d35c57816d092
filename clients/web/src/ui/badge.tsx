import { Icon, type IconName } from "./icon";

interface BadgeProps {
  tone?: "plain" | "good" | "gold" | "danger";
  icon?: IconName;
  children: string;
}

export function Badge({ tone = "plain", icon, children }: BadgeProps) {
  return (
    <span class={`badge badge-${tone}`}>
      {icon && <Icon name={icon} />}
      {children}
    </span>
  );
}
