import type { BallworldError, Raffle } from "ballworld";
import { useState } from "preact/hooks";
import { Button } from "../../ui/button";
import { Form } from "../../ui/field";
import { localize } from "../../ui/i18n";
import { NumberField, SelectField, TextField } from "../../ui/inputs";
import { useLive } from "../../ui/use-client";
import { OpenFileButton } from "../files";
import { Card, type PanelProps } from "../parts";
import { wordsOf } from "../refusal";

const t = localize(
  {
    title: "New raffle",
    prizes: "Prizes",
    prizesHint: "One on each line, first prize first.",
    prizesExample: "For example:\nHeadphones\nT-shirt\nMug",
    noPrizes: "Name at least one prize.",
    entry: "Who takes part",
    entries: {
      open: ["Anyone", "People enter from their phones, once per browser."],
      codes: ["Code holders", "Each entry needs a single-use code that you hand out."],
      list: ["A list of names", "You supply the names. No phones are needed."],
    },
    codes: "Number of codes",
    names: "Names",
    namesHint: "One on each line, or a column pasted from a spreadsheet.",
    namesFile: "Load a text or CSV file",
    board: "Board",
    noBoard: "A raffle needs a Plinko board. Choose a scene that has one, under Scene.",
    open: "Open the raffle",
  },
  {
    title: "新建抽奖",
    prizes: "奖品",
    prizesHint: "每行一个，一等奖在最前。",
    prizesExample: "例如：\n耳机\nT 恤\n马克杯",
    noPrizes: "请至少填写一个奖品。",
    entry: "参与方式",
    entries: {
      open: ["所有人", "用手机报名，每个浏览器限一次。"],
      codes: ["凭报名码", "每次报名需要一个由你发放的一次性报名码。"],
      list: ["按名单", "由你提供名单，无需手机。"],
    },
    codes: "报名码数量",
    names: "名单",
    namesHint: "每行一个，或从表格中粘贴一列。",
    namesFile: "载入文本或 CSV 文件",
    board: "钉板",
    noBoard: "抽奖需要一块钉板。请在“场景”中选择带钉板的场景。",
    open: "开启抽奖",
  },
);

type Entry = Raffle["entry"];

const FIELDS = ["prizes", "names", "codes"];

function EntryChoice({ value, onValue }: { value: Entry; onValue: (entry: Entry) => void }) {
  return (
    <fieldset class="choices">
      <legend>{t.entry}</legend>
      {(Object.keys(t.entries) as Entry[]).map((entry) => (
        <label key={entry}>
          <input
            type="radio"
            name="entry"
            checked={entry === value}
            onChange={() => onValue(entry)}
          />
          <strong>{t.entries[entry][0]}</strong>
          <small class="field-note">{t.entries[entry][1]}</small>
        </label>
      ))}
    </fieldset>
  );
}

interface SetupProps extends PanelProps {
  /** Gets the names that the list has more than once. */
  onRepeated: (names: string[]) => void;
}

export function Setup({ client, onRepeated }: SetupProps) {
  const boards = (useLive(client, "scene")?.zones ?? [])
    .filter(({ board }) => board)
    .map(({ name }) => name);
  const [prizeLines, setPrizeLines] = useState("");
  const [entry, setEntry] = useState<Entry>("open");
  const [codes, setCodes] = useState<number | undefined>(100);
  const [names, setNames] = useState("");
  const [chosenBoard, setChosenBoard] = useState("");
  const [fault, setFault] = useState<{ field?: string; words: string }>();
  const zone = boards.includes(chosenBoard) ? chosenBoard : boards[0];

  const open = () => {
    const prizes = prizeLines
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    if (prizes.length === 0) return setFault({ field: "prizes", words: t.noPrizes });
    const entrants = { open: {}, codes: { codes }, list: { names } }[entry];
    setFault(undefined);
    client.send({ type: "open_raffle", prizes, zone, ...entrants }).then(
      (ack) => onRepeated(ack.repeated ?? []),
      (refusal: BallworldError) => {
        const field = FIELDS.find((each) => refusal.path?.startsWith(each));
        setFault({ field, words: wordsOf(refusal) });
      },
    );
  };
  const errorOf = (field?: string) => (fault?.field === field ? fault?.words : undefined);

  if (boards.length === 0) return <p class="card empty">{t.noBoard}</p>;
  return (
    <Card title={t.title}>
      <Form class="stack" onSubmit={open}>
        <TextField
          label={t.prizes}
          hint={t.prizesHint}
          placeholder={t.prizesExample}
          error={errorOf("prizes")}
          rows={4}
          value={prizeLines}
          onValue={setPrizeLines}
        />
        <EntryChoice value={entry} onValue={setEntry} />
        {entry === "codes" && (
          <NumberField
            label={t.codes}
            error={errorOf("codes")}
            required
            min={1}
            step={1}
            value={codes}
            onValue={setCodes}
          />
        )}
        {entry === "list" && (
          <>
            <TextField
              label={t.names}
              hint={t.namesHint}
              error={errorOf("names")}
              rows={6}
              value={names}
              onValue={setNames}
            />
            <div class="row">
              <OpenFileButton accept=".txt,.csv,.tsv,text/plain,text/csv" onText={setNames}>
                {t.namesFile}
              </OpenFileButton>
            </div>
          </>
        )}
        {boards.length > 1 && (
          <SelectField
            label={t.board}
            options={boards.map((name) => [name, name])}
            value={zone}
            onValue={setChosenBoard}
          />
        )}
        {errorOf(undefined) && (
          <p class="alert" role="alert">
            {errorOf(undefined)}
          </p>
        )}
        <Button type="submit" kind="primary" size="large" icon="ticket">
          {t.open}
        </Button>
      </Form>
    </Card>
  );
}
