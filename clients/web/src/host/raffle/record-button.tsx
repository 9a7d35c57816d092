import { localize } from "../../ui/i18n";
import { DownloadButton } from "../files";
import type { PanelProps } from "../parts";

const RECORD = localize("Record", "下载记录");

export const recordFile = (id: number) => `raffle-${id}.json`;

/** Saves the file that `ballworld verify` reads. */
export function RecordButton({ client, id }: PanelProps & { id: number }) {
  return (
    <DownloadButton file={recordFile(id)} content={() => client.api.raffleRecord(id)}>
      {RECORD}
    </DownloadButton>
  );
}
