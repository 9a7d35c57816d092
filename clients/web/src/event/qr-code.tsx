import { useMemo } from "preact/hooks";
import { encode } from "uqr";

/** The blank margin that the QR standard asks for, in modules. */
const QUIET_ZONE = 4;

/** Dark on white in every theme, since some cameras cannot read an inverted code. */
export function QrCode({ text, label }: { text: string; label: string }) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { ecc: "M", border: QUIET_ZONE });
    const squares = data.flatMap((row, y) => row.map((on, x) => (on ? `M${x} ${y}h1v1h-1z` : "")));
    return { size, path: squares.join("") };
  }, [text]);
  return (
    <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label}>
      <rect width={size} height={size} rx="2" fill="#fff" />
      <path d={path} fill="#0c1024" shape-rendering="crispEdges" />
    </svg>
  );
}
