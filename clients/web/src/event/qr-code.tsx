import { useMemo } from "preact/hooks";
import { encode } from "uqr";
import { localize } from "../ui/i18n";

const label = localize(
  (url: string) => `QR code for ${url}`,
  (url) => `${url} 的二维码`,
);

/** The blank margin that the QR standard asks for, in modules. */
const QUIET_ZONE = 4;

interface QrCodeProps {
  url: string;
  /** For thousands at once: skips the search for the best mask, which takes most of the time. */
  quick?: boolean;
}

/** Dark on white in every theme, since some cameras cannot read an inverted code. */
export function QrCode({ url, quick }: QrCodeProps) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(url, {
      ecc: "M",
      border: QUIET_ZONE,
      maskPattern: quick ? 0 : -1,
    });
    const rows = data.map(
      (row, y) => `M0 ${y + 0.5}${row.map((on) => (on ? "h1" : "m1 0")).join("")}`,
    );
    return { size, path: rows.join("") };
  }, [url, quick]);
  return (
    <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label(url)}>
      <rect width={size} height={size} rx="2" fill="#fff" />
      <path d={path} fill="none" stroke="#0c1024" shape-rendering="crispEdges" />
    </svg>
  );
}
