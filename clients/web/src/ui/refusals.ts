import type { ErrorCode } from "ballworld";
import { localize } from "./i18n";

const REFUSALS: Partial<Record<string, string>> = localize<Record<ErrorCode, string>>(
  {
    bad_request: "That was not accepted.",
    unauthorized: "Only the host can do that.",
    not_allowed: "That is not allowed right now.",
    not_found: "That is no longer here.",
    conflict: "That clashes with something done before.",
    rate_limited: "Too fast! Wait a moment.",
    too_large: "That is too large.",
    timeout: "The server took too long. Try again.",
    zone_full: "It is full here. Try again in a moment.",
    server_full: "The server is full. Try again in a moment.",
    unavailable: "The server cannot take that right now. Try again in a moment.",
    resync: "The world has changed. Catching up.",
    locked: "The host has locked the game.",
    paused: "The game is paused.",
    joining_closed: "The host is not letting new players in.",
    kicked: "The host has removed you from the game.",
    drop_limit: "You have used all your drops for this round.",
    ball_limit: "You have as many balls in play as you can.",
    raffle_running: "The board is in use for a raffle.",
    entries_closed: "Entries are closed.",
    already_entered: "You are already in this raffle.",
    bad_code: "That code is wrong or has been used.",
  },
  {
    bad_request: "请求未被接受。",
    unauthorized: "只有主持人可以这样做。",
    not_allowed: "现在不能这样做。",
    not_found: "该内容已不存在。",
    conflict: "这与之前的操作冲突。",
    rate_limited: "太快了！请稍等。",
    too_large: "内容太大了。",
    timeout: "服务器响应超时，请重试。",
    zone_full: "这里已经满了，请稍后再试。",
    server_full: "服务器已满，请稍后再试。",
    unavailable: "服务器暂时无法处理，请稍后再试。",
    resync: "世界已改变，正在同步。",
    locked: "主持人已锁定游戏。",
    paused: "游戏已暂停。",
    joining_closed: "主持人已停止新玩家加入。",
    kicked: "主持人已将你移出游戏。",
    drop_limit: "你本轮的投球次数已用完。",
    ball_limit: "你在场上的球已达上限。",
    raffle_running: "钉板正用于抽奖。",
    entries_closed: "报名已截止。",
    already_entered: "你已经报名了。",
    bad_code: "报名码有误或已被使用。",
  },
);

const UNREACHABLE = localize("The server cannot be reached.", "无法连接服务器。");

/** Codes that cover many causes, so that only the server's own message says which. */
const BROAD = new Set(["bad_request", "not_allowed", "not_found", "conflict", "too_large"]);

/** A failed command or request in plain words. */
export function explain(failure: unknown): string {
  const { code, message } = Object(failure) as { code?: string; message?: string };
  const words = code && REFUSALS[code];
  if (!words) return UNREACHABLE;
  return BROAD.has(code) && message ? `${words} (${message})` : words;
}
