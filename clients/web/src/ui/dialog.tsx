import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button, type ButtonProps } from "./button";
import { Form } from "./field";
import { localize } from "./i18n";

const CANCEL = localize("Cancel", "取消");

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. Escape calls `onClose`. */
function Dialog({ title, onClose, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Typing then replaces the old text.
    dialog?.querySelector<HTMLInputElement>("input:focus")?.select();
    // Closing, unlike removal, hands the focus back.
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={element} class="card dialog" aria-labelledby={titleId} onCancel={onClose}>
      <h2 id={titleId}>{title}</h2>
      {children}
    </dialog>
  );
}

interface FormDialogProps extends DialogProps {
  /** The text of the button that submits. */
  action: string;
  kind?: ButtonProps["kind"];
  onSubmit: () => void;
}

/** A dialog with a cancel button and one action. */
export function FormDialog(props: FormDialogProps) {
  const { title, action, kind = "primary", onSubmit, onClose, children } = props;
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={onSubmit}>
        {children}
        <div class="dialog-actions">
          <Button onClick={onClose}>{CANCEL}</Button>
          <Button type="submit" kind={kind}>
            {action}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
