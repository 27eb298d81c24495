import type { JSX } from 'preact';
import { classes } from './context';
import { Icon, type IconName } from './icons';

export interface ButtonProps {
  label: string;
  icon?: IconName;
  /** Whether the icon stands for the label. */
  isBare?: boolean;
  isPrimary?: boolean;
  isOff?: boolean;
  onClick: () => void;
}

/** One that is greyed out keeps the focus, so that the keyboard does not lose its place. */
export function Button({
  label,
  icon,
  isBare,
  isPrimary,
  isOff,
  onClick,
}: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={classes({ button: true, primary: isPrimary, bare: isBare })}
      aria-label={isBare ? label : undefined}
      title={isBare ? label : undefined}
      aria-disabled={isOff}
      onClick={isOff ? undefined : onClick}
    >
      {icon && <Icon name={icon} />}
      {!isBare && label}
    </button>
  );
}
