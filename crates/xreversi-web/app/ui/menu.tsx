import { Fragment, type JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { classes } from './context';
import { Icon, type IconName } from './icons';

export interface Item {
  label: string;
  kind?: 'radio' | 'checkbox' | undefined;
  isChecked?: boolean;
  isOff?: boolean | undefined;
  run: () => void;
}

interface MenuProps {
  title: string;
  groups: Item[][];
  /** An icon makes the button one of the panel's. */
  icon?: IconName;
}

/** A button with a menu that drops from it, with check marks and grey-outs. */
export function Menu({ title, groups, icon }: MenuProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const items = (): HTMLElement[] => [
    ...(root.current?.querySelectorAll<HTMLElement>('[role^=menuitem]') ?? []),
  ];
  const close = (): void => {
    setOpen(false);
    root.current?.querySelector('button')?.focus();
  };

  useLayoutEffect(() => {
    if (!isOpen) return;
    items()[0]?.focus();
    const closeIfOutside = ({ target }: Event): void => {
      if (!root.current?.contains(target as Node)) setOpen(false);
    };
    const listening = new AbortController();
    for (const type of ['pointerdown', 'focusin']) {
      addEventListener(type, closeIfOutside, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [isOpen]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (!isOpen) return;
    event.stopPropagation();
    const at = items().findIndex((item) => item === document.activeElement);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (event.key === 'Escape') close();
    if (to === undefined) return;
    event.preventDefault();
    items()
      .at(to % items().length)
      ?.focus();
  };

  const drawItem = ({ label, kind, isChecked, isOff, run }: Item): JSX.Element => (
    <button
      key={label}
      type="button"
      role={kind ? `menuitem${kind}` : 'menuitem'}
      tabIndex={-1}
      aria-checked={kind && isChecked}
      aria-disabled={isOff}
      onClick={() => {
        if (isOff) return;
        close();
        run();
      }}
    >
      {kind && isChecked && <Icon name="check" />}
      {label}
    </button>
  );

  return (
    <div class="menu" ref={root} onKeyDown={onKeyDown}>
      <button
        type="button"
        class={classes({ button: icon !== undefined })}
        aria-haspopup="menu"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {icon && <Icon name={icon} />}
        {title}
      </button>
      {isOpen && (
        <div role="menu" aria-label={title}>
          {groups.map((group, at) => (
            <Fragment key={at}>
              {at > 0 && <hr />}
              {group.map(drawItem)}
            </Fragment>
          ))}
        </div>
      )}
    </div>
  );
}
