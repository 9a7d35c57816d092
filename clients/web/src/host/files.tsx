import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button, type ButtonProps } from "../ui/button";
import { localize } from "../ui/i18n";
import { toast, toastFailure } from "../ui/toasts";

const t = localize(
  {
    tooLarge: (name: string, megabytes: number) => `${name} is larger than ${megabytes} MB.`,
    unreadable: (name: string) => `${name} could not be read.`,
  },
  {
    tooLarge: (name, megabytes) => `${name} 超过了 ${megabytes} MB。`,
    unreadable: (name) => `无法读取 ${name}。`,
  },
);

/** The server's limit on a message from the host. */
const MAX_FILE_MEGABYTES = 4;
/** Long enough for the browser to have started saving. */
const BLOB_LIFE_MS = 60_000;

interface OpenFileProps {
  accept: string;
  onText: (text: string, name: string) => void;
  children: ComponentChildren;
}

export function OpenFileButton({ accept, onText, children }: OpenFileProps) {
  const input = useRef<HTMLInputElement>(null);
  const read = (file: File) => {
    if (file.size > MAX_FILE_MEGABYTES * 2 ** 20) {
      return toast(t.tooLarge(file.name, MAX_FILE_MEGABYTES), "danger");
    }
    // Unlike `file.text()`, this follows a byte order mark, so it reads UTF-16 from Windows too.
    const reader = new FileReader();
    reader.onload = () => onText(String(reader.result), file.name);
    reader.onerror = () => toast(t.unreadable(file.name), "danger");
    reader.readAsText(file);
  };
  return (
    <>
      <Button icon="upload" size="small" onClick={() => input.current?.click()}>
        {children}
      </Button>
      <input
        ref={input}
        type="file"
        accept={accept}
        hidden
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) read(currentTarget.files[0]);
          currentTarget.value = ""; // so that the same file can be chosen again, once mended
        }}
      />
    </>
  );
}

type DownloadProps = ButtonProps & { file: string; content: () => Promise<Blob> | Blob };

/** Fetches and then saves, since a plain link could carry the host's token only in its URL. */
export function DownloadButton({ file, content, disabled, ...button }: DownloadProps) {
  const [busy, setBusy] = useState(false);
  const save = async () => {
    const href = URL.createObjectURL(await content());
    Object.assign(document.createElement("a"), { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), BLOB_LIFE_MS);
  };
  const start = () => {
    setBusy(true);
    save()
      .catch(toastFailure)
      .finally(() => setBusy(false));
  };
  return (
    <Button icon="download" size="small" {...button} disabled={busy || disabled} onClick={start} />
  );
}
