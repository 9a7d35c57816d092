#include "server/relay/pieces.hpp"

#include <algorithm>

#include "server/relay/packing.hpp"

namespace ballworld::server::relay {
namespace {

constexpr auto kPieceWait = std::chrono::seconds(10);

struct PieceHeader {
  std::uint32_t version = kRelayVersion;
  PieceSource source;
  std::uint32_t offset = 0;
  std::uint32_t total = 0;
};

}  // namespace

bool split_message(std::string_view message, PieceSource source, std::size_t max_bytes,
                   const std::function<bool(std::string_view piece)>& send) {
  PieceHeader header{.source = source, .total = static_cast<std::uint32_t>(message.size())};
  do {
    std::string piece = pack(header);
    if (piece.size() >= max_bytes) return false;
    const std::string_view part = message.substr(header.offset, max_bytes - piece.size());
    if (!send(piece.append(part))) return false;
    header.offset += part.size();
  } while (header.offset < header.total);
  return true;
}

protocol::Result<std::optional<std::string>> Joiner::add(std::string_view piece,
                                                         Clock::time_point now) {
  PieceHeader header;
  Unpacker unpacker(piece);
  unpacker.get(header);
  if (!unpacker.whole() || header.version != kRelayVersion) {
    return std::unexpected(
        protocol::Error{.message = "a message on NATS is from another release or program"});
  }
  std::erase_if(partials_,
                [&](const auto& each) { return now - each.second.touched > kPieceWait; });

  Partial partial;
  if (auto earlier = partials_.extract(header.source)) partial = std::move(earlier.mapped());
  std::optional<std::string> whole;
  if (partial.bytes.size() != header.offset) return whole;
  partial.bytes += unpacker.rest();
  partial.touched = now;
  if (partial.bytes.size() < header.total) {
    partials_.emplace(header.source, std::move(partial));
  } else {
    whole = std::move(partial.bytes);
  }
  return whole;
}

}  // namespace ballworld::server::relay
