#pragma once

#include <bit>
#include <boost/pfr/core.hpp>
#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// Plain structs as bytes: each field in order, and a count before each string, list or optional.
namespace ballworld::server::relay {

static_assert(std::endian::native == std::endian::little);

class Packer {
 public:
  template <typename T>
  void put(const T& value) {
    if constexpr (std::is_scalar_v<T>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else {
      boost::pfr::for_each_field(value, [this](const auto& field) { this->put(field); });
    }
  }
  void put(const std::string& text) {
    put_count(text.size());
    bytes += text;
  }
  void put(const std::shared_ptr<const std::string>& text) {
    put_count(text ? 1 : 0);
    if (text) put(*text);
  }
  void put(const std::map<std::string, std::string>& pairs) {
    put_count(pairs.size());
    for (const auto& [key, value] : pairs) {
      put(key);
      put(value);
    }
  }
  template <typename T>
  void put(const std::optional<T>& value) {
    put_count(value ? 1 : 0);
    if (value) put(*value);
  }
  template <typename T>
  void put(const std::vector<T>& list) {
    put_count(list.size());
    for (const T& element : list) put(element);
  }

  std::string bytes;

 private:
  void put_count(std::size_t count) { put(static_cast<std::uint32_t>(count)); }
};

class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  template <typename T>
  void get(T& value) {
    if constexpr (std::is_scalar_v<T>) {
      take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    } else {
      boost::pfr::for_each_field(value, [this](auto& field) { this->get(field); });
    }
  }
  void get(bool& flag) { flag = take(1) != std::string_view("\0", 1); }
  void get(std::string& text) { text = take(count()); }
  void get(std::shared_ptr<const std::string>& text) {
    if (count() > 0) text = std::make_shared<const std::string>(take(count()));
  }
  void get(std::map<std::string, std::string>& pairs) {
    for (std::uint32_t left = count(); left > 0 && whole_; --left) {
      const std::string key(take(count()));
      get(pairs[key]);
    }
  }
  template <typename T>
  void get(std::optional<T>& value) {
    if (count() > 0) get(value.emplace());
  }
  template <typename T>
  void get(std::vector<T>& list) {
    for (std::uint32_t left = count(); left > 0 && whole_; --left) get(list.emplace_back());
  }

  /// False once a read has run past the end.
  [[nodiscard]] bool whole() const { return whole_; }
  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  std::string_view take(std::size_t size) {
    whole_ = whole_ && size <= rest_.size();
    if (!whole_) return {};
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  std::uint32_t count() {
    std::uint32_t value = 0;
    get(value);
    return value;
  }

  std::string_view rest_;
  bool whole_ = true;
};

template <typename T>
std::string pack(const T& value) {
  Packer packer;
  packer.put(value);
  return std::move(packer.bytes);
}

template <typename T>
std::optional<T> unpack(std::string_view bytes) {
  T value{};
  Unpacker unpacker(bytes);
  unpacker.get(value);
  if (!unpacker.whole() || !unpacker.rest().empty()) return {};
  return value;
}

}  // namespace ballworld::server::relay
