#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "server/ports.hpp"

namespace ballworld::server::net {

enum class Opcode : std::uint8_t { text = 0x1, binary = 0x2, close = 0x8, ping = 0x9 };

/// The first byte of a whole WebSocket frame.
constexpr char frame_start(Opcode opcode) {
  return static_cast<char>(0x80 | static_cast<int>(opcode));
}

/// The WebSocket frames of one write. Small texts are copied side by side, since one plain `send`
/// is the cheapest way into the kernel; large ones stay shared.
class Parcel {
 public:
  struct SharedPiece {
    std::size_t position;  // in `copied`
    SharedText text;
  };

  /// Starts a frame, whose `size` bytes the caller then appends.
  void begin_frame(Opcode opcode, std::size_t size);
  void append(std::string_view bytes) { own_bytes() += bytes; }
  void append(const SharedText& text);

  void add_frame(Opcode opcode, std::string_view payload);
  void add_text(std::string_view text) { add_frame(Opcode::text, text); }
  void add_text(const SharedText& text);
  void add_parcel(const Parcel& other);
  /// Adds `other`, which must outlast this parcel's write. Alone in it, it is not even copied.
  void borrow(const Parcel& other);
  void clear();

  [[nodiscard]] std::size_t size() const { return copied().size() + shared_bytes_; }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] std::string_view copied() const { return borrowed_.empty() ? copied_ : borrowed_; }
  [[nodiscard]] const std::vector<SharedPiece>& shared() const { return shared_; }

 private:
  std::string& own_bytes();

  std::string_view borrowed_;
  std::string copied_;
  std::vector<SharedPiece> shared_;
  std::size_t shared_bytes_ = 0;
};

}  // namespace ballworld::server::net
