#include "server/game/results_csv.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <array>

#include "server/game/messages.hpp"

namespace ballworld::server::game {
namespace {

/// A spreadsheet would run text that starts with one of these, in either width.
constexpr std::array<std::string_view, 10> kFormulaStarts = {"=",  "+",  "-",  "@",  "\t",
                                                             "\r", "＝", "＋", "－", "＠"};

std::string csv_text(std::string_view text) {
  std::string out = "\"";
  if (std::ranges::any_of(kFormulaStarts, [&](auto start) { return text.starts_with(start); })) {
    out += '\'';
  }
  for (const char byte : text) out.append(byte == '"' ? 2 : 1, byte);
  return out += '"';
}

}  // namespace

std::string csv_row(const store::ResultRow& result) {
  return fmt::format(FMT_COMPILE("{},{},{},{},{},{},{},{},{},{},{},{}\r\n"), result.seq,
                     result.round, iso_time(result.time_ms), csv_text(result.zone), result.ball,
                     result.player, csv_text(result.name), result.slot, csv_text(result.label),
                     result.points, result.score, result.tick);
}

}  // namespace ballworld::server::game
