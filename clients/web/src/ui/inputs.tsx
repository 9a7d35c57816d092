import type { ComponentProps } from "preact";
import { useState } from "preact/hooks";
import { Field } from "./field";

interface ValueProps<Value> {
  value: Value;
  onValue: (value: Value) => void;
}

interface Labelled {
  label: string;
  hint?: string;
  error?: string;
}

type NumberProps = ValueProps<number | undefined> &
  Pick<ComponentProps<"input">, "min" | "max" | "step" | "required" | "placeholder" | "id"> & {
    "aria-label"?: string;
  };

const numberIn = (text: string) => (text === "" ? undefined : Number(text));

/** Empty is `undefined`. What was typed stays as it is while it means `value`, so "0.0" can grow. */
export function NumberInput({ value, onValue, ...rest }: NumberProps) {
  const [typed, setTyped] = useState("");
  return (
    <input
      type="number"
      step="any"
      {...rest}
      value={numberIn(typed) === value ? typed : (value ?? "")}
      onInput={({ currentTarget }) => {
        setTyped(currentTarget.value);
        onValue(numberIn(currentTarget.value));
      }}
    />
  );
}

export function NumberField({ label, hint, error, ...input }: Labelled & NumberProps) {
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => <NumberInput {...control} {...input} />}
    </Field>
  );
}

type TextProps = Labelled & ValueProps<string> & { rows?: number; placeholder?: string };

export function TextField({ value, onValue, rows, placeholder, ...field }: TextProps) {
  const shared = {
    value,
    placeholder,
    onInput: (event: { currentTarget: { value: string } }) => onValue(event.currentTarget.value),
  };
  return (
    <Field {...field}>
      {(control) =>
        rows ? (
          <textarea {...control} {...shared} rows={rows} />
        ) : (
          <input {...control} {...shared} />
        )
      }
    </Field>
  );
}

type SelectProps<Value> = Labelled & ValueProps<Value> & { options: [Value, string][] };

export function SelectField<Value>({ value, onValue, options, ...field }: SelectProps<Value>) {
  return (
    <Field {...field}>
      {(control) => (
        <select
          {...control}
          value={options.findIndex(([each]) => each === value)}
          onChange={(event) => onValue(options[event.currentTarget.selectedIndex][0])}
        >
          {options.map(([, text], index) => (
            <option key={text} value={index}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
