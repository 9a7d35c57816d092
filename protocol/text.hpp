#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "ballworld/sim/scene.hpp"
#include "protocol/errors.hpp"

namespace ballworld::protocol {

/// Text fit to show: valid UTF-8 in NFC, trimmed, not empty, of at most `max_length` characters,
/// and without control or direction-override characters. Errors are at `path`.
Result<std::string> clean_text(std::string_view text, const std::string& path,
                               std::size_t max_length);

/// Equal for names that differ only in letter case or width.
std::string fold_name(std::string_view name);

std::optional<sim::Color> parse_color(std::string_view text);
std::string write_color(sim::Color color);

/// "a, b, c".
std::string comma_list(std::span<const std::string_view> words);

/// `text` as a quoted JSON string, for messages written too often to build a tree.
/// Invalid UTF-8 becomes U+FFFD.
std::string json_string(std::string_view text);

}  // namespace ballworld::protocol
