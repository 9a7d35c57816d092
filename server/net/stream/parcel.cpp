#include "server/net/stream/parcel.hpp"

#include <utility>

namespace ballworld::server::net {
namespace {

constexpr std::size_t kMaxCopiedTextBytes = 8 << 10;

}  // namespace

// RFC 6455, section 5.2. A server's frames are not masked.
void Parcel::begin_frame(Opcode opcode, std::size_t size) {
  own_bytes() += frame_start(opcode);
  if (size < 126) {
    copied_ += static_cast<char>(size);
    return;
  }
  const bool wide = size > 0xffff;
  copied_ += static_cast<char>(wide ? 127 : 126);
  for (int shift = wide ? 56 : 8; shift >= 0; shift -= 8) {
    copied_ += static_cast<char>(std::uint64_t{size} >> shift);
  }
}

void Parcel::append(const SharedText& text) {
  if (text->size() <= kMaxCopiedTextBytes) {
    own_bytes() += *text;
    return;
  }
  shared_.push_back({copied().size(), text});
  shared_bytes_ += text->size();
}

void Parcel::add_frame(Opcode opcode, std::string_view payload) {
  begin_frame(opcode, payload.size());
  append(payload);
}

void Parcel::add_text(const SharedText& text) {
  begin_frame(Opcode::text, text->size());
  append(text);
}

void Parcel::add_parcel(const Parcel& other) {
  for (const SharedPiece& piece : other.shared_) {
    shared_.push_back({copied().size() + piece.position, piece.text});
  }
  own_bytes() += other.copied();
  shared_bytes_ += other.shared_bytes_;
}

void Parcel::borrow(const Parcel& other) {
  if (empty() && other.shared_.empty()) {
    borrowed_ = other.copied();
  } else {
    add_parcel(other);
  }
}

std::string& Parcel::own_bytes() {
  return copied_ += std::exchange(borrowed_, {});
}

void Parcel::clear() {
  borrowed_ = {};
  copied_.clear();
  shared_.clear();
  shared_bytes_ = 0;
}

}  // namespace ballworld::server::net
