#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace ballworld::protocol {

/// Reads the fields of one message, and throws an `Error` at the first that is wrong.
/// A null field counts as absent.
class MessageFields {
 public:
  explicit MessageFields(const nlohmann::json& object) : object_(object) {}

  [[noreturn]] static void refuse(const std::string& path, const std::string& why) {
    throw Error{ErrorCode::bad_request, path + " " + why, path};
  }

  template <typename T>
  static T accept(Result<T> result) {
    if (!result) throw Error(result.error());
    return std::move(*result);
  }

  [[nodiscard]] bool has(const char* key) const { return object_.contains(key); }

  const nlohmann::json* find(const char* key) {
    known_.emplace_back(key);
    const auto found = object_.find(key);
    return found == object_.end() || found->is_null() ? nullptr : &*found;
  }

  std::optional<std::string> text(const char* key, std::size_t max_bytes = std::string::npos) {
    const auto* value = find(key);
    if (value == nullptr) return std::nullopt;
    return text_of(*value, key, max_bytes);
  }

  std::optional<std::vector<std::string>> texts(const char* key, std::size_t max_count) {
    const auto* list = find(key);
    if (list == nullptr) return std::nullopt;
    if (!list->is_array() || list->size() > max_count) {
      refuse(key, "must be a list of at most " + std::to_string(max_count) + " strings");
    }
    std::vector<std::string> values;
    for (const auto& each : *list) {
      values.push_back(text_of(each, element_path(key, values.size()), std::string::npos));
    }
    return values;
  }

  std::optional<double> number(const char* key, double min, double max) {
    const auto* value = find(key);
    if (value == nullptr) return std::nullopt;
    if (!within(*value, min, max)) {
      refuse(key, "must be a number from " + plain(min) + " to " + plain(max));
    }
    return value->get<double>();
  }

  std::optional<std::uint64_t> whole(const char* key, std::uint64_t min, std::uint64_t max) {
    const auto* value = find(key);
    if (value == nullptr) return std::nullopt;
    if (!within(*value, min, max) || std::fmod(value->get<double>(), 1) != 0) {
      refuse(key, "must be a whole number from " + plain(min) + " to " + plain(max));
    }
    return value->get<std::uint64_t>();
  }

  std::optional<bool> flag(const char* key) {
    const auto* value = find(key);
    if (value == nullptr) return std::nullopt;
    if (!value->is_boolean()) refuse(key, "must be true or false");
    return value->get<bool>();
  }

  /// `names` are in the order of the enumerators.
  template <typename Enum>
  std::optional<Enum> choice(const char* key, std::initializer_list<std::string_view> names) {
    const auto value = text(key);
    if (!value) return std::nullopt;
    const auto* found = std::ranges::find(names, *value);
    if (found == names.end()) refuse(key, "must be one of " + comma_list(names));
    return static_cast<Enum>(found - names.begin());
  }

  /// A misspelt field would otherwise be a command that does something else.
  void refuse_unread() const {
    for (const auto& field : object_.items()) {
      if (std::ranges::count(known_, field.key()) == 0) {
        refuse(field.key().substr(0, kMaxQuotedBytes), "is not one of " + comma_list(known_));
      }
    }
  }

  static std::string element_path(const std::string& key, std::size_t index) {
    return key + "[" + std::to_string(index) + "]";
  }

  static constexpr std::size_t kMaxQuotedBytes = 64;

 private:
  static std::string text_of(const nlohmann::json& value, const std::string& path,
                             std::size_t max_bytes) {
    if (!value.is_string()) refuse(path, "must be a string");
    const auto& text = value.get_ref<const std::string&>();
    if (text.size() > max_bytes) {
      refuse(path, "is longer than " + std::to_string(max_bytes) + " bytes");
    }
    return text;
  }

  static bool within(const nlohmann::json& value, double min, double max) {
    return value.is_number() && value.get<double>() >= min && value.get<double>() <= max;
  }

  static std::string plain(double value) {
    return value == std::floor(value) ? std::to_string(static_cast<std::int64_t>(value))
                                      : nlohmann::json(value).dump();
  }

  const nlohmann::json& object_;
  std::vector<std::string_view> known_;
};

}  // namespace ballworld::protocol
