import type { BallworldError } from "ballworld";
import { localize } from "../ui/i18n";
import { explain } from "../ui/refusals";

interface Fault {
  /** The server's reason, in English. */
  reason: string;
  path: string;
  /** Of a file, a name list or the prizes, from 1. */
  line?: number;
}

function chineseLead({ path, line }: Fault): string {
  if (path === "names") {
    return line
      ? `名单第 ${line} 行有误。请每行写一个名字，或在名字那一列的顶部写上“姓名”。`
      : "无法使用这份名单。它不能为空或过长，文件须保存为“CSV UTF-8”。";
  }
  if (!line) return "内容有误。";
  return path.startsWith("prizes") ? `第 ${line} 个奖品有误。` : `第 ${line} 行有误。`;
}

/** The server gives its reasons in English only, so Chinese leads in with the place. */
const describe = localize(
  ({ reason }: Fault) => reason.charAt(0).toUpperCase() + reason.slice(1),
  (fault) => `${chineseLead(fault)}（${fault.reason}）`,
);

/** Why a scene or raffle was refused, without the path: for showing beside that field. */
export function wordsOf(refusal: BallworldError): string {
  if (refusal.code !== "bad_request" && refusal.code !== "too_large") return explain(refusal);
  const { message, path = "" } = refusal;
  const reason = (path ? message.replace(`${path}: `, "") : message).replace(
    /^prizes\[(\d+)\]/,
    (_, index) => `prize ${Number(index) + 1}`,
  );
  const line = /^(?:line|prize) (\d+)/.exec(reason)?.[1];
  return describe({ reason, path, line: line ? Number(line) : undefined });
}
