#include "protocol/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <memory>
#include <nlohmann/json.hpp>
#include <ranges>
#include <span>
#include <vector>

namespace ballworld::protocol {
namespace {

using CodePoint = utf8proc_int32_t;

// Room for any script and for a few emoji sequences, but not for a name that swells its token.
constexpr std::size_t kMeanBytesPerCharacter = 12;
// The longest emoji has 10. Many more are marks stacked to cover a screen.
constexpr std::size_t kMaxCodePointsPerCharacter = 12;

/// Nothing for invalid UTF-8.
std::optional<std::string> map_unicode(std::string_view text, int options) {
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                 static_cast<utf8proc_ssize_t>(text.size()), &mapped,
                                 static_cast<utf8proc_option_t>(UTF8PROC_STABLE | options));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  if (size < 0) return std::nullopt;
  return std::string(mapped, mapped + size);
}

struct Located {
  CodePoint point = 0;
  std::string_view bytes;
};

std::vector<Located> code_points_of(std::string_view valid) {
  std::vector<Located> points;
  while (!valid.empty()) {
    CodePoint point = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(valid.data()),
                                       static_cast<utf8proc_ssize_t>(valid.size()), &point);
    points.push_back({point, valid.substr(0, size)});
    valid.remove_prefix(size);
  }
  return points;
}

/// Spaces, and the invisible marks that come along with pasted text.
bool is_padding(const Located& each) {
  constexpr std::array<CodePoint, 7> kMarks{'\t', '\n', '\r', 0x200B, 0x200E, 0x200F, 0xFEFF};
  return utf8proc_category(each.point) == UTF8PROC_CATEGORY_ZS ||
         std::ranges::count(kMarks, each.point) > 0;
}

bool is_control(const Located& each) {
  const auto category = utf8proc_category(each.point);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP || (each.point >= 0x202A && each.point <= 0x202E) ||
         (each.point >= 0x2066 && each.point <= 0x2069);
}

bool is_invisible(const Located& each) {
  constexpr CodePoint kBlankBraille = 0x2800;
  return is_padding(each) || utf8proc_get_property(each.point)->ignorable != 0 ||
         each.point == kBlankBraille;
}

bool fits_in(std::span<const Located> points, std::size_t max_length) {
  std::size_t characters = 1;
  std::size_t in_character = 1;
  utf8proc_int32_t state = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (utf8proc_grapheme_break_stateful(points[i - 1].point, points[i].point, &state)) {
      ++characters;
      in_character = 0;
    }
    if (++in_character > kMaxCodePointsPerCharacter) return false;
  }
  return characters <= max_length;
}

}  // namespace

Result<std::string> clean_text(std::string_view text, const std::string& path,
                               std::size_t max_length) {
  const auto refuse = [&](const std::string& why) {
    return Error{ErrorCode::bad_request, path + " " + why, path};
  };
  const auto too_long = [&] {
    return refuse("is longer than " + std::to_string(max_length) + " characters");
  };
  const std::size_t max_bytes = max_length * kMeanBytesPerCharacter;
  if (text.size() > 4 * max_bytes) return std::unexpected(too_long());  // before any work on it
  const auto composed = map_unicode(text, UTF8PROC_COMPOSE);
  if (!composed) return std::unexpected(refuse("is not valid UTF-8"));

  const auto all = code_points_of(*composed);
  std::span points = all;
  while (!points.empty() && is_padding(points.front())) points = points.subspan(1);
  while (!points.empty() && is_padding(points.back())) points = points.first(points.size() - 1);
  if (std::ranges::any_of(points, is_control))
    return std::unexpected(refuse("has a control character"));
  if (std::ranges::all_of(points, is_invisible)) return std::unexpected(refuse("is empty"));

  std::string cleaned(points.front().bytes.begin(), points.back().bytes.end());
  if (cleaned.size() > max_bytes || !fits_in(points, max_length))
    return std::unexpected(too_long());
  return cleaned;
}

std::string fold_name(std::string_view name) {
  return map_unicode(name, UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE)
      .value_or(std::string(name));
}

std::optional<sim::Color> parse_color(std::string_view text) {
  if (text.size() != 7 || text[0] != '#') return std::nullopt;
  sim::Color color = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data() + 1, end, color, 16).ptr != end) return std::nullopt;
  return color;
}

std::string write_color(sim::Color color) {
  std::string text = "#";
  for (int shift = 20; shift >= 0; shift -= 4) text += "0123456789abcdef"[(color >> shift) & 15];
  return text;
}

std::string comma_list(std::span<const std::string_view> words) {
  return {std::from_range, std::views::join_with(words, std::string_view(", "))};
}

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace ballworld::protocol
