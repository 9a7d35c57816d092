import type { Board, Rule, Zone, ZoneFile } from "ballworld";
import type { ComponentChildren } from "preact";
import { Switch } from "../../ui/field";
import { NumberField, SelectField, TextField } from "../../ui/inputs";
import { withBoard } from "./draft";
import { Slots } from "./slots";
import { t } from "./strings";

const PHYSICS = {
  solid: ["gravity", "restitution"],
  spring: ["spring", "bounce", "friction", "min_speed"],
  galton: ["rows", "p"],
  encounter: [],
} as const satisfies Record<Rule, (keyof ZoneFile)[]>;

const BOARD_NUMBERS = ["rows", "columns", "spacing", "peg_radius"] as const;
const AIMS = Object.entries(t.aims) as [Board["aim"], string][];

type NumberKey = (typeof PHYSICS)[Rule][number] | "width" | "height" | "count" | "max_balls";

interface ZoneFormProps {
  zone: ZoneFile;
  /** The zone as the server last completed it: it stands in for whatever is left empty. */
  filled: Zone | undefined;
  onZone: (zone: ZoneFile) => void;
  /** The error about a path within the zone, such as `board.rows`. */
  errorAt: (path: string) => string | undefined;
}

function Group({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <fieldset class="group">
      <legend class="eyebrow">{title}</legend>
      <div class="stack">{children}</div>
    </fieldset>
  );
}

function BoardForm({ zone, filled, onZone, errorAt }: ZoneFormProps) {
  const board = { ...filled?.board, ...zone.board };
  const change = (part: Board) => onZone(withBoard({ ...zone, board }, part));
  return (
    <>
      <Group title={t.groups.board}>
        <div class="fields">
          {BOARD_NUMBERS.map((key) => (
            <NumberField
              key={key}
              label={t[key]}
              error={errorAt(`board.${key}`)}
              placeholder={String(filled?.board?.[key] ?? "")}
              value={board[key]}
              onValue={(value) => change({ [key]: value })}
            />
          ))}
          <SelectField
            label={t.aim}
            options={AIMS}
            value={board.aim ?? "free"}
            onValue={(aim) => change({ aim })}
          />
        </div>
        <Switch
          label={t.recycle}
          checked={board.recycle ?? false}
          onChange={(recycle) => change({ recycle })}
        />
      </Group>
      <Group title={t.groups.slots}>
        <Slots slots={board.slots ?? []} onSlots={(slots) => change({ slots })} errorAt={errorAt} />
      </Group>
    </>
  );
}

export function ZoneForm(props: ZoneFormProps) {
  const { zone, filled, onZone, errorAt } = props;
  const number = (key: NumberKey) => (
    <NumberField
      key={key}
      label={t[key]}
      error={errorAt(key)}
      placeholder={String(filled?.[key] ?? "")}
      value={zone[key]}
      onValue={(value) => onZone({ ...zone, [key]: value })}
    />
  );
  // An emptied end is kept as NaN, which the server refuses; with both empty it picks the range.
  const range = (key: "radius" | "speed") =>
    [0, 1].map((end) => (
      <NumberField
        key={t[key][end]}
        label={t[key][end]}
        error={errorAt(`${key}[${end}]`) ?? (end === 1 ? errorAt(key) : undefined)}
        placeholder={String(filled?.[key]?.[end] ?? "")}
        value={Number.isNaN(zone[key]?.[end]) ? undefined : zone[key]?.[end]}
        onValue={(value = Number.NaN) => {
          const [low, high] = zone[key] ?? [Number.NaN, Number.NaN];
          const ends = end === 0 ? [value, high] : [low, value];
          onZone({ ...zone, [key]: ends.every(Number.isNaN) ? undefined : ends });
        }}
      />
    ));
  const moving = !zone.board && (zone.rule === "solid" || zone.rule === "spring");
  const [placedBalls, placedPegs] = [zone.balls?.length ?? 0, zone.pegs?.length ?? 0];

  return (
    <div class="zone-form">
      {zone.board && <BoardForm {...props} />}
      {PHYSICS[zone.rule].length > 0 && (
        <Group title={t.groups.physics}>
          <div class="fields">{PHYSICS[zone.rule].map(number)}</div>
        </Group>
      )}
      <Group title={t.groups.balls}>
        <div class="fields">
          {number("count")}
          {number("max_balls")}
          {range("radius")}
          {moving && range("speed")}
        </div>
        {placedBalls + placedPegs > 0 && (
          <p class="field-note">{t.placed(placedBalls, placedPegs)}</p>
        )}
      </Group>
      <Group title={t.groups.zone}>
        <div class="fields">
          {number("width")}
          {number("height")}
          <TextField
            label={t.name}
            error={errorAt("name")}
            value={zone.name}
            onValue={(name) => onZone({ ...zone, name })}
          />
        </div>
      </Group>
    </div>
  );
}
