#include "server/game/raffle/table.hpp"

#include <csv.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <optional>

namespace ballworld::server::raffle {
namespace {

struct TableReading {
  std::vector<Row> rows;
  Row row{.line = 1};
  std::size_t column = 0;
  std::size_t line = 1;
};

void end_cell(void* bytes, std::size_t size, void* closure) {
  auto& reading = *static_cast<TableReading*>(closure);
  std::string cell(static_cast<const char*>(bytes), size);
  reading.line += std::ranges::count(cell, '\n');
  std::ranges::replace(cell, '\n', ' ');
  std::ranges::replace(cell, '\t', ' ');
  boost::trim(cell);
  if (!cell.empty()) {
    reading.row.cells.resize(reading.column);
    reading.row.cells.push_back(std::move(cell));
  }
  ++reading.column;
}

void end_row(int /*terminator*/, void* closure) {
  auto& reading = *static_cast<TableReading*>(closure);
  if (!reading.row.cells.empty()) reading.rows.push_back(std::move(reading.row));
  reading.row = {.line = ++reading.line};
  reading.column = 0;
}

std::optional<std::vector<Row>> parse_table(const std::string& text, char separator, char quote) {
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  csv_set_delim(&parser, separator);
  csv_set_quote(&parser, quote);
  csv_set_blk_size(&parser, text.size() + 1);
  TableReading reading;
  const bool parsed =
      csv_parse(&parser, text.data(), text.size(), end_cell, end_row, &reading) == text.size() &&
      csv_fini(&parser, end_cell, end_row, &reading) == 0;
  csv_free(&parser);
  if (!parsed) return {};
  return std::move(reading.rows);
}

}  // namespace

std::vector<Row> read_table(const std::string& text, char separator) {
  constexpr char kNoQuote = '\xFF';  // in no UTF-8 text
  auto rows = parse_table(text, separator, '"');
  if (!rows) rows = parse_table(text, separator, kNoQuote);
  return std::move(rows).value_or(std::vector<Row>{});
}

}  // namespace ballworld::server::raffle
