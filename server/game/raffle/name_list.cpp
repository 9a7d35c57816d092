#include "server/game/raffle/name_list.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <optional>
#include <span>

#include "protocol/text.hpp"
#include "server/game/raffle/raffle.hpp"
#include "server/game/raffle/table.hpp"

namespace ballworld::server::raffle {
namespace {

using protocol::Result;
using Rows = std::vector<Row>;
using Words = std::span<const std::string_view>;

constexpr std::size_t kMaxListedNameLength = 80;  // full names run longer than chosen ones
constexpr std::size_t kMaxTitleRows = 10;
constexpr std::size_t kMaxSearchedColumns = 1'000;
constexpr std::size_t kSampleBytes = 64 << 10;
// Empty rows cost little, so this is far above what `kMaxEntrants` names need.
constexpr std::size_t kMaxListLines = 20 * kMaxEntrants;

// Headings as `heading_of` leaves them, the most telling first.
constexpr std::string_view kNameHeadings[] = {
    "fullname",  "name",       "names",          "姓名",         "名字",
    "名单",      "yourname",   "studentname",    "attendeename", "employeename",
    "guestname", "playername", "participantname"};
constexpr std::string_view kOtherHeadings[] = {
    "displayname", "nickname", "昵称",        "username",     "用户名",
    "entrant",     "entrants", "participant", "participants", "attendee",
    "attendees",   "student",  "students",    "guests",       "players"};
constexpr std::string_view kGivenHeadings[] = {"firstname", "givenname", "forename", "first"};
constexpr std::string_view kFamilyHeadings[] = {"lastname", "familyname", "surname", "last"};
constexpr std::string_view kTotalWords[] = {"total", "totals", "grandtotal", "合计", "总计"};

protocol::Error list_error(const std::string& why) {
  return {protocol::ErrorCode::bad_request, "names: " + why, "names"};
}

protocol::Error too_many(std::size_t names) {
  return list_error("the list has " + std::to_string(names) + " names, and the limit is " +
                    std::to_string(kMaxEntrants));
}

protocol::Error line_error(const Row& row, const std::string& why) {
  return list_error("line " + std::to_string(row.line) + " " + why);
}

std::string heading_of(std::string_view cell) {
  constexpr std::size_t kLongestHeading = 64;
  if (cell.size() > kLongestHeading) return {};
  std::string word = protocol::fold_name(cell);
  std::erase_if(word, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; });
  return word;
}

std::optional<std::size_t> column_headed(const Row& row, Words headings) {
  std::vector<std::string> words(std::min(row.cells.size(), kMaxSearchedColumns));
  std::ranges::transform(std::span(row.cells).first(words.size()), words.begin(), heading_of);
  for (const std::string_view heading : headings) {
    const auto found = std::ranges::find(words, heading);
    if (found != words.end()) return found - words.begin();
  }
  return {};
}

/// The columns that make up a name, if this row is a header.
std::vector<std::size_t> name_columns(const Row& row) {
  const auto given = column_headed(row, kGivenHeadings);
  const auto family = column_headed(row, kFamilyHeadings);
  const auto whole = column_headed(row, kNameHeadings);
  if (given && family) return {*given, *family};
  if (whole && family) return {*whole, *family};
  for (const auto& column : {whole, column_headed(row, kOtherHeadings), given}) {
    if (column) return {*column};
  }
  return {};
}

Rows::const_iterator find_header(const Rows& rows) {
  const auto top = std::span(rows).first(std::min(rows.size(), kMaxTitleRows + 1));
  const auto header = std::ranges::find_if(top, [](auto& r) { return !name_columns(r).empty(); });
  return header == top.end() ? rows.end() : rows.begin() + (header - top.begin());
}

struct Split {
  Rows rows;
  char separator = kNoSeparator;
  std::ptrdiff_t split_rows = 0;
};

/// Splits by whichever separator splits the most rows.
Split best_split(const std::string& text) {
  Split best{read_table(text, kNoSeparator)};
  const auto header = find_header(best.rows);
  // Under a lone heading, a comma is part of a name.
  if (header != best.rows.end() && header->cells[0].find_first_of(",;|") == std::string::npos &&
      !text.contains('\t')) {
    return best;
  }
  for (const char separator : {'\t', ';', ',', '|'}) {
    if (!text.contains(separator)) continue;
    Rows rows = read_table(text, separator);
    // With no row split, the separators were all padding or quoted, and this reading knows which.
    const auto split = std::ranges::count_if(rows, [](auto& r) { return r.cells.size() > 1; });
    if (split > best.split_rows || (best.split_rows == 0 && split == 0)) {
      best = {std::move(rows), separator, split};
    }
  }
  return best;
}

/// The world waits for this, so a large table is read only once, as its top suggests.
Rows split_rows(const std::string& text) {
  if (text.size() > kSampleBytes) {
    const Split top =
        best_split(text.substr(0, std::min(text.rfind('\n', kSampleBytes), kSampleBytes)));
    if (top.split_rows > 0) return read_table(text, top.separator);
  }
  return best_split(text).rows;
}

/// Takes out what comes along with pasted text: code fences, and comments or "Entrants:" on top.
void drop_remarks(Rows& rows) {
  std::erase_if(rows, [](const Row& row) { return row.cells[0].starts_with("```"); });
  const auto is_remark = [](const Row& row) {
    const std::string& text = row.cells[0];
    return (text.starts_with("# ") || text.ends_with(':')) && name_columns(row).empty();
  };
  rows.erase(rows.begin(), std::ranges::find_if_not(rows, is_remark));
}

/// A name a row, in `cells[0]`.
Result<Rows> under_header(const Rows& rows, Rows::const_iterator header) {
  if (header != rows.begin() && header->cells.size() == 1 &&
      header->line == (header - 1)->line + 1) {
    return std::unexpected(
        line_error(*header,
                   "looks like a heading: take out the lines above it, or if they are "
                   "names, put \"Name\" on a line at the top"));
  }
  const std::vector<std::size_t> columns = name_columns(*header);
  Rows names;
  for (const Row& row : std::span(header + 1, rows.end())) {
    if (row.cells == header->cells) continue;
    if (&row == &rows.back() && column_headed({.cells = {row.cells[0]}}, kTotalWords)) continue;
    if (row.cells.size() > header->cells.size()) {
      return std::unexpected(
          line_error(row,
                     "has more cells than the header: head every column, and put quotes "
                     "round a name that holds a comma"));
    }
    std::string name;
    for (const std::size_t column : columns) {
      if (column >= row.cells.size() || row.cells[column].empty()) continue;
      name += (name.empty() ? "" : " ") + row.cells[column];
    }
    if (name.empty())
      return std::unexpected(line_error(row, "has no name: fill it in, or take the line out"));
    names.push_back({row.line, {name}});
  }
  return names;
}

/// Whether a cell may be a name, rather than a number, a date or an email address.
bool may_be_name(const std::string& cell) {
  const auto at = cell.find('@', 1);
  if (at != std::string::npos && cell.find('.', at) != std::string::npos) return false;
  return std::ranges::any_of(cell, [](unsigned char c) { return c >= 0x80 || std::isalpha(c); });
}

Result<Rows> without_header(const Rows& rows) {
  Rows names;
  for (const Row& row : rows) {
    std::vector<std::string> cells = row.cells;
    std::erase(cells, "");
    if (std::ranges::any_of(cells, may_be_name)) std::erase_if(cells, std::not_fn(may_be_name));
    if (cells.size() > 1 && rows.size() > 1) {
      return std::unexpected(
          line_error(row,
                     "could be one name or several: put \"Name\" on a line at the top, "
                     "over the column of names, or give each name a line of its own"));
    }
    if (cells.size() > kMaxEntrants) return std::unexpected(too_many(cells.size()));
    for (std::string& cell : cells) names.push_back({row.line, {std::move(cell)}});
  }
  return names;
}

/// The length of a leading "12. ", "3) ", "- " or "• ".
std::size_t marker_length(std::string_view name) {
  const std::size_t digits = name.find_first_not_of("0123456789");
  if (digits == std::string_view::npos) return 0;
  static constexpr std::string_view kAfterNumber[] = {". ", ") "};
  static constexpr std::string_view kBullets[] = {"- ", "* ", "• "};
  for (const std::string_view marker : digits > 0 ? Words(kAfterNumber) : Words(kBullets)) {
    if (name.substr(digits).starts_with(marker)) return digits + marker.size();
  }
  return 0;
}

Result<std::vector<std::string>> clean_names(const Rows& rows) {
  if (rows.empty()) return std::unexpected(list_error("the list has no names"));
  if (rows.size() > kMaxEntrants) return std::unexpected(too_many(rows.size()));
  const bool marked = std::ranges::all_of(rows, [](auto& r) { return marker_length(r.cells[0]); });
  std::vector<std::string> names;
  for (const Row& row : rows) {
    const std::string_view cell = row.cells[0];
    auto name = protocol::clean_text(cell.substr(marked ? marker_length(cell) : 0), "name",
                                     kMaxListedNameLength);
    if (!name) return std::unexpected(line_error(row, "cannot be shown: " + name.error().message));
    names.push_back(std::move(*name));
  }
  return names;
}

std::string tidy_list(std::string_view typed) {
  std::string text(typed);
  const std::pair<std::string_view, std::string_view> swaps[] = {
      {"\uFEFF", ""},  {"\u200B", ""},  {"\x1A", ""}, {"\r\n", "\n"}, {"\r", "\n"},
      {"\u00A0", " "}, {"\u3000", " "}, {"，", ","},  {"、", ","},    {"；", ";"}};
  for (const auto& [from, to] : swaps) {
    // `find` is many times quicker than Boost's search, and most lists have none of these.
    if (text.contains(from)) text = boost::replace_all_copy(text, from, to);
  }
  if (text.starts_with("sep=")) text.erase(0, text.find('\n'));
  return text;
}

}  // namespace

Result<std::vector<std::string>> read_name_list(std::string_view typed) {
  if (typed.contains('\0') || typed.contains("\uFFFD")) {
    return std::unexpected(
        list_error("the list is not UTF-8 text: save it as \"CSV UTF-8\", or paste the names"));
  }
  const std::string text = tidy_list(typed);
  if (static_cast<std::size_t>(std::ranges::count(text, '\n')) > kMaxListLines) {
    return std::unexpected(
        list_error("the list has over " + std::to_string(kMaxListLines) + " lines"));
  }
  Rows rows = split_rows(text);
  drop_remarks(rows);
  const auto header = find_header(rows);
  const auto names = header == rows.end() ? without_header(rows) : under_header(rows, header);
  if (!names) return std::unexpected(names.error());
  return clean_names(*names);
}

}  // namespace ballworld::server::raffle
