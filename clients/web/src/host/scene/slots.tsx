import type { Prize } from "ballworld";
import { useId } from "preact/hooks";
import { Button } from "../../ui/button";
import { NumberInput } from "../../ui/inputs";
import { t } from "./strings";

interface SlotsProps {
  slots: Prize[];
  onSlots: (slots: Prize[]) => void;
  /** The error about a path within the zone, such as `board.slots[2].points`. */
  errorAt: (path: string) => string | undefined;
}

export function Slots({ slots, onSlots, errorAt }: SlotsProps) {
  const errorId = useId();
  const change = (index: number, part: Partial<Prize>) =>
    onSlots(slots.map((slot, at) => (at === index ? { ...slot, ...part } : slot)));
  const error = (words: string | undefined) =>
    words && (
      <p id={errorId} class="field-note field-error">
        {words}
      </p>
    );
  const control = (index: number, key: keyof Prize) => {
    const invalid = errorAt(`board.slots[${index}].${key}`) !== undefined;
    return {
      "aria-label": t.ofSlot(t[key], index + 1),
      "aria-invalid": invalid,
      "aria-describedby": invalid ? errorId : undefined,
    };
  };
  return (
    <>
      <ol class="slots">
        {slots.map(({ points, label = "" }, index) => (
          <li key={index}>
            <span class="rank">{index + 1}</span>
            <NumberInput
              {...control(index, "points")}
              placeholder={t.points}
              value={points}
              onValue={(value) => change(index, { points: value })}
            />
            <input
              {...control(index, "label")}
              placeholder={t.label}
              value={label}
              onInput={(event) => change(index, { label: event.currentTarget.value })}
            />
            <Button
              kind="quiet"
              size="small"
              icon="close"
              label={t.ofSlot(t.removeSlot, index + 1)}
              disabled={slots.length === 1}
              onClick={() => onSlots(slots.filter((_, at) => at !== index))}
            />
            {error(
              errorAt(`board.slots[${index}].points`) ?? errorAt(`board.slots[${index}].label`),
            )}
          </li>
        ))}
      </ol>
      {error(errorAt("board.slots"))}
      <div class="row">
        <Button size="small" icon="plus" onClick={() => onSlots([...slots, { points: 10 }])}>
          {t.addSlot}
        </Button>
      </div>
    </>
  );
}
