import type { Client } from "ballworld";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button, type ButtonProps } from "../ui/button";
import { FormDialog } from "../ui/dialog";
import { Field } from "../ui/field";
import { localize } from "../ui/i18n";
import { toast } from "../ui/toasts";

const t = localize(
  { copy: (what: string) => `Copy: ${what}`, copied: "Copied" },
  { copy: (what) => `复制：${what}`, copied: "已复制" },
);

export interface PanelProps {
  client: Client;
}

export function Card(props: {
  title: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="card stack">
      <div class="row spread">
        <h2>{props.title}</h2>
        {props.aside}
      </div>
      {props.children}
    </section>
  );
}

export interface Question {
  title: string;
  /** What will happen, and what is kept. */
  detail: string;
  action: string;
}

/** A button for a step that cannot be undone: it asks first. */
export function Guarded(props: ButtonProps & { question: Question; onConfirm: () => void }) {
  const { question, onConfirm, ...button } = props;
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setAsking(true)} />
      {asking && (
        <FormDialog
          title={question.title}
          action={question.action}
          kind={button.kind === "gold" || button.kind === "primary" ? button.kind : "danger"}
          onClose={() => setAsking(false)}
          onSubmit={() => {
            setAsking(false);
            onConfirm();
          }}
        >
          <p class="muted">{question.detail}</p>
        </FormDialog>
      )}
    </>
  );
}

interface CopyFieldProps {
  label: string;
  value: string;
  hint?: string;
  children?: ComponentChildren;
}

export function CopyField({ label, value, hint, children }: CopyFieldProps) {
  const input = useRef<HTMLInputElement>(null);
  const copy = () => {
    input.current?.select();
    // navigator.clipboard does not exist on plain HTTP, which is how a venue's network is served.
    if (document.execCommand("copy")) toast(t.copied, "good");
  };
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <div class="row no-wrap">
          <input {...control} ref={input} class="copied-text" readOnly value={value} />
          <Button icon="copy" label={t.copy(label)} onClick={copy} />
          {children}
        </div>
      )}
    </Field>
  );
}
