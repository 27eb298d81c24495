import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import type { Action } from '../../generated/host';
import type { Props } from '../context';
import { Button } from '../button';
import { t } from '../../services/words';

export interface DialogProps extends Props {
  close: () => void;
}

/** Closes the dialog, and then acts. */
export function finish({ game, close }: DialogProps, action: Action): void {
  close();
  game.act(action);
}

interface ModalProps {
  title: string;
  /** Left out where there is no way round an answer. */
  onCancel: (() => void) | undefined;
  isWide?: boolean;
  children: ComponentChildren;
}

export function Modal({ title, onCancel, isWide, children }: ModalProps): JSX.Element {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // This gives the focus back to where it was.
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={isWide ? 'wide' : undefined}
      aria-labelledby={id}
      onCancel={(event) => {
        event.preventDefault();
        onCancel?.();
      }}
      // A browser lets a second Esc close any dialog.
      onClose={() => dialog.current?.isConnected && dialog.current.showModal()}
      onMouseDown={({ target }) => target === dialog.current && onCancel?.()}
    >
      <div>
        <h2 id={id}>{title}</h2>
        {children}
        {onCancel && (
          <div class="corner">
            <Button label={t('close')} icon="close" isBare onClick={onCancel} />
          </div>
        )}
      </div>
    </dialog>
  );
}

interface FormProps {
  title: string;
  /** The label of the button that submits it. */
  verb: string;
  close: () => void;
  /** What the Cancel button does, if that is more than Esc does. */
  discard?: () => void;
  onSubmit: (field: (name: string) => string) => void;
  children: ComponentChildren;
}

export function Form({ title, verb, close, discard, onSubmit, children }: FormProps): JSX.Element {
  return (
    <Modal title={title} onCancel={close}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const fields = new FormData(event.currentTarget);
          onSubmit((name) => (fields.get(name) as string | null) ?? '');
        }}
      >
        {children}
        <div class="answers">
          <button class="button primary">{verb}</button>
          <Button label={t('cancel')} onClick={discard ?? close} />
        </div>
      </form>
    </Modal>
  );
}
