#pragma once

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "protocol/scene_syntax.hpp"
#include "protocol/text.hpp"

namespace ballworld::protocol {

using SceneKeys = std::vector<std::string_view>;

// Past every range, and safe in each field's type.
inline constexpr double kLargestSceneNumber = 1e9;

/// A value in a scene file, which knows its path. It throws `std::invalid_argument` with that path.
class SceneNode {
 public:
  SceneNode(const nlohmann::json& value, std::string path)
      : value_(&value), path_(std::move(path)) {}

  [[noreturn]] void refuse(const std::string& why) const {
    throw std::invalid_argument((path_.empty() ? "scene" : path_) + ": " + why);
  }

  void allow_only(const SceneKeys& keys, const std::string& owner) const {
    expect(value_->is_object(), "an object");
    for (const auto& member : value_->items()) {
      if (!std::ranges::contains(keys, member.key())) {
        SceneNode(member.value(), scene_key_path(path_, member.key()))
            .refuse("unknown key; " + owner + " takes " + comma_list(keys));
      }
    }
  }

  [[nodiscard]] bool has(const char* key) const { return value_->contains(key); }

  [[nodiscard]] SceneNode operator[](const char* key) const {
    std::string path = path_.empty() ? key : path_ + "." + key;
    if (!has(key)) {
      SceneNode(*value_, path).refuse("is missing");
    }
    return {value_->at(key), std::move(path)};
  }

  /// Leaves `field` as it is when the key is absent.
  template <typename T>
  void take(const char* key, T& field) const {
    if (has(key)) {
      (*this)[key].read(field);
    }
  }

  /// For the fields in which 0 would stand for the default.
  template <typename T>
  void take_positive(const char* key, T& field) const {
    take(key, field);
    if (has(key) && field == T{}) {
      (*this)[key].refuse("must be more than 0");
    }
  }

  template <typename Read>
  [[nodiscard]] auto list(Read read_one) const {
    expect(value_->is_array(), "a list");
    std::vector<decltype(read_one(*this))> elements;
    for (const nlohmann::json& element : *value_) {
      elements.push_back(read_one({element, path_ + "[" + std::to_string(elements.size()) + "]"}));
    }
    return elements;
  }

  [[nodiscard]] std::size_t choice(std::span<const std::string_view> words) const {
    const std::string word = fold_name(text());
    const auto found = std::ranges::find(words, word == "center" ? "centre" : word);
    if (found == words.end()) {
      refuse("must be one of " + comma_list(words) + ", not \"" + scene_key_path("", text()) +
             "\"");
    }
    return static_cast<std::size_t>(found - words.begin());
  }

  [[nodiscard]] sim::Color color() const {
    const std::optional<sim::Color> parsed = parse_color(text());
    if (!parsed) {
      refuse("must be a colour written #rrggbb");
    }
    return *parsed;
  }

  [[nodiscard]] std::string text() const {
    expect(value_->is_string(), "text in quotes");
    return value_->get<std::string>();
  }

  [[nodiscard]] float length() const { return static_cast<float>(number()); }

 private:
  void expect(bool holds, const char* kind) const {
    if (!holds) {
      refuse(std::string("must be ") + kind + " (found " + value_->type_name() + ")");
    }
  }

  [[nodiscard]] double number() const {
    expect(value_->is_number(), "a number");
    const auto value = value_->get<double>();
    if (std::abs(value) > kLargestSceneNumber) {
      refuse(value_->dump() + " is far out of range");
    }
    return value;
  }

  void read(std::string& field) const { field = text(); }
  void read(double& field) const { field = number(); }
  void read(float& field) const { field = length(); }

  void read(bool& field) const {
    expect(value_->is_boolean(), "true or false");
    field = value_->get<bool>();
  }

  void read(std::int32_t& field) const {
    field = static_cast<std::int32_t>(number());
    if (field != number()) {
      refuse("must be a whole number, not " + value_->dump());
    }
  }

  void read(std::uint32_t& field) const {
    std::int32_t whole = 0;
    read(whole);
    if (whole < 0) {
      refuse("must not be negative");
    }
    field = static_cast<std::uint32_t>(whole);
  }

  void read(sim::Range& field) const {
    if (value_->is_number()) {
      field = {length(), length()};
      return;
    }
    if (!value_->is_array() || value_->size() != 2) {
      refuse("must be [min, max] or one number");
    }
    const std::vector<float> ends = list([](const SceneNode& end) { return end.length(); });
    field = {ends.front(), ends.back()};
  }

  const nlohmann::json* value_;
  std::string path_;
};

}  // namespace ballworld::protocol
