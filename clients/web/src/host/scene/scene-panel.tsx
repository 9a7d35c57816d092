import type { BallworldError, SceneFile, ZoneFile } from "ballworld";
import { useMemo, useState } from "preact/hooks";
import { useFetched } from "../../event/use-fetched";
import { zoneTitle } from "../../stage/strings";
import { fileOf } from "../../stage/zones";
import { Button } from "../../ui/button";
import { TextField } from "../../ui/inputs";
import { order } from "../../ui/order";
import { Tabs } from "../../ui/tabs";
import { useLive } from "../../ui/use-client";
import { DownloadButton, OpenFileButton } from "../files";
import { Guarded, type PanelProps } from "../parts";
import { wordsOf } from "../refusal";
import { renamedFor, useVerdict } from "./draft";
import { placeOf } from "./place";
import { Preview } from "./preview";
import { t } from "./strings";
import { ZoneForm } from "./zone-form";

interface MenuProps<Item> {
  label: string;
  items: Item[];
  onPick: (item: Item) => void;
}

/** A select that acts on a pick and goes back to showing its label. */
function Menu<Item extends { name: string }>({ label, items, onPick }: MenuProps<Item>) {
  return (
    <select
      class="menu"
      aria-label={label}
      onChange={({ currentTarget }) => {
        onPick(items[currentTarget.selectedIndex - 1]);
        currentTarget.selectedIndex = 0;
      }}
    >
      <option hidden>{`${label}…`}</option>
      {items.map((item) => (
        <option key={item.name}>{zoneTitle(item)}</option>
      ))}
    </select>
  );
}

function faultInWords(fault: BallworldError, scene: SceneFile): string {
  return fault.path ? t.faultAt(placeOf(fault.path, scene), wordsOf(fault)) : wordsOf(fault);
}

export function ScenePanel({ client }: PanelProps) {
  const running = useLive(client, "scene");
  const builtIn = useFetched(() => client.api.scenes(), [client])?.scenes ?? [];
  const [draft, setDraft] = useState<SceneFile>();
  const [chosen, setChosen] = useState(0);
  const [fileFault, setFileFault] = useState<string>();
  const verdict = useVerdict(client, draft);
  const scene = useMemo(() => draft ?? (running && fileOf(running)), [draft, running]);
  if (!scene) return null;

  const index = Math.min(chosen, scene.zones.length - 1);
  const zone = scene.zones[index];
  const completed = (verdict.scene ?? running)?.zones[index];
  const filled = completed?.rule === zone.rule ? completed : undefined;
  const { fault } = verdict;
  const sound = verdict.draft === draft && !fault;
  const errorAt = (path: string) => (fault?.path === path ? wordsOf(fault) : undefined);

  const edit = (next: SceneFile | undefined, zoneIndex = index) => {
    setDraft(next);
    setChosen(zoneIndex);
    setFileFault(undefined);
  };
  const setZones = (zones: ZoneFile[], zoneIndex?: number) => edit({ ...scene, zones }, zoneIndex);
  const load = (text: string, name: string) =>
    client.api.checkScene(text).then(
      (loaded) => edit(fileOf(loaded), 0),
      (refusal: BallworldError) => {
        const place = refusal.path ? `${name} › ${refusal.path}` : name;
        setFileFault(t.faultAt(place, wordsOf(refusal)));
      },
    );
  const apply = async () => {
    if (await order(client, { type: "set_scene", scene }, t.applied)) edit(undefined);
  };
  const loneZones = builtIn.flatMap(({ scene: { zones } }) => (zones.length === 1 ? zones : []));

  return (
    <>
      <div class="card stack">
        <div class="row scene-source">
          <TextField
            label={t.sceneName}
            error={errorAt("name")}
            value={scene.name ?? ""}
            onValue={(name) => edit({ ...scene, name })}
          />
          <Menu label={t.startFrom} items={builtIn} onPick={(item) => edit(item.scene, 0)} />
          <OpenFileButton accept=".json,.jsonc,.txt" onText={load}>
            {t.load}
          </OpenFileButton>
          <DownloadButton
            file={`${scene.name || "scene"}.json`}
            content={() => new Blob([`${JSON.stringify(scene, null, 2)}\n`])}
            disabled={!sound}
          >
            {t.save}
          </DownloadButton>
        </div>
        {fileFault && (
          <p class="alert" role="alert">
            {fileFault}
          </p>
        )}
      </div>
      <div class="card stack">
        <div class="row spread">
          <Tabs
            label={t.zones}
            tabs={scene.zones.map((each, key) => ({ key, label: zoneTitle(each) || "…" }))}
            selected={index}
            onSelect={setChosen}
          />
          <div class="row no-wrap">
            <Menu
              label={t.addZone}
              items={loneZones}
              onPick={(added) =>
                setZones([...scene.zones, renamedFor(scene, added)], scene.zones.length)
              }
            />
            <Button
              kind="quiet"
              icon="trash"
              label={t.removeZone}
              disabled={scene.zones.length === 1}
              onClick={() => setZones(scene.zones.filter((other) => other !== zone))}
            />
          </div>
        </div>
        <div class="zone-editor">
          {filled && <Preview zone={filled} />}
          <ZoneForm
            key={index}
            zone={zone}
            filled={filled}
            onZone={(changed) => setZones(scene.zones.map((old) => (old === zone ? changed : old)))}
            errorAt={(path) => errorAt(`zones[${index}].${path}`)}
          />
        </div>
      </div>
      <div class="card row scene-footer">
        <p class={fault ? "field-note field-error" : "field-note"} role="status">
          {fault ? faultInWords(fault, scene) : draft ? t.ready : t.unchanged}
        </p>
        <div class="row no-wrap">
          <Button kind="quiet" disabled={!draft} onClick={() => edit(undefined)}>
            {t.discard}
          </Button>
          <Guarded
            kind="primary"
            icon="check"
            disabled={!draft || !sound}
            question={t.applying}
            onConfirm={apply}
          >
            {t.applying.action}
          </Guarded>
        </div>
      </div>
    </>
  );
}
