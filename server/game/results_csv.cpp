#include "server/game/results_csv.hpp"

#include <csv.h>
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
  const bool formula =
      std::ranges::any_of(kFormulaStarts, [&](auto start) { return text.starts_with(start); });
  const std::string inert = (formula ? "'" : "") + std::string(text);
  std::string quoted((2 * inert.size()) + 2, '\0');
  quoted.resize(csv_write(quoted.data(), quoted.size(), inert.data(), inert.size()));
  return quoted;
}

}  // namespace

std::string csv_row(const store::ResultRow& result) {
  return fmt::format(FMT_COMPILE("{},{},{},{},{},{},{},{},{},{},{},{}\r\n"), result.seq,
                     result.round, iso_time(result.time_ms), csv_text(result.zone), result.ball,
                     result.player, csv_text(result.name), result.slot, csv_text(result.label),
                     result.points, result.score, result.tick);
}

}  // namespace ballworld::server::game
