import "./swatches.css";
import type { Client, Player } from "ballworld";
import { useState } from "preact/hooks";
import { enableSound } from "../stage/sound";
import { Button } from "../ui/button";
import { ConnectionBadge } from "../ui/connection";
import { FormDialog } from "../ui/dialog";
import { Field } from "../ui/field";
import { Ball, Icon, Logo } from "../ui/icon";
import { remember } from "../ui/memory";
import { shownName } from "../ui/names";
import { explain } from "../ui/refusals";
import { useLive } from "../ui/use-client";
import { t } from "./strings";

/** In the order of their names in strings.ts. Gold is kept for meetings and wins. */
const COLORS = [
  "#f4504c",
  "#ff8a3d",
  "#8fd133",
  "#2fbf7f",
  "#17b8b8",
  "#45b8ff",
  "#4c6fff",
  "#9b5cff",
  "#ff5fb0",
  "#7c89ad",
];

export function Header(props: { client: Client; sound: boolean; onSound: (on: boolean) => void }) {
  const { client, sound, onSound } = props;
  const player = useLive(client, "player");
  const [editing, setEditing] = useState(false);
  const toggleSound = () => {
    if (!sound) enableSound();
    onSound(!sound);
  };
  return (
    <header class="top">
      <h1>
        <Logo />
      </h1>
      <ConnectionBadge client={client} />
      {player && (
        <Button
          size="small"
          class="top-profile"
          label={`${shownName(player.name)}: ${t.profile}`}
          onClick={() => setEditing(true)}
        >
          <Ball color={player.color} />
          <bdi class="truncate">{shownName(player.name)}</bdi>
          <Icon name="edit" />
        </Button>
      )}
      <Button
        size="small"
        icon={sound ? "sound" : "mute"}
        label={t.sound}
        aria-pressed={sound}
        onClick={toggleSound}
      />
      {editing && player && (
        <ProfileDialog client={client} player={player} onClose={() => setEditing(false)} />
      )}
    </header>
  );
}

function ProfileDialog(props: { client: Client; player: Player; onClose: () => void }) {
  const { client, player, onClose } = props;
  const [name, setName] = useState(shownName(player.name));
  const [color, setColor] = useState(player.color);
  const [error, setError] = useState<string>();
  const save = async () => {
    // An unchanged name is left out, so that one set by the host does not block a new colour.
    const typed = name.trim();
    const newName = typed === shownName(player.name) ? undefined : typed || undefined;
    try {
      await client.send({ type: "profile", name: newName, color });
    } catch (failure) {
      return setError(explain(failure));
    }
    if (newName) remember("name", newName);
    remember("color", color);
    onClose();
  };
  return (
    <FormDialog title={t.profile} action={t.save} onSubmit={save} onClose={onClose}>
      <Field label={t.name} error={error}>
        {(control) => (
          <input
            {...control}
            value={name}
            maxLength={client.limits?.name_length}
            autocomplete="nickname"
            onInput={({ currentTarget }) => setName(currentTarget.value)}
          />
        )}
      </Field>
      <fieldset class="swatches">
        <legend>{t.color}</legend>
        {COLORS.map((each, index) => (
          <input
            key={each}
            type="radio"
            name="color"
            class="ball"
            style={{ backgroundColor: each }}
            aria-label={t.colors[index]}
            checked={each === color}
            onChange={() => setColor(each)}
          />
        ))}
      </fieldset>
    </FormDialog>
  );
}
