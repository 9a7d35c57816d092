#include "server/game/tokens.hpp"

#include <sodium.h>

#include <cstring>

#include "server/game/player_ids.hpp"
#include "server/hex.hpp"

namespace ballworld::server::game {
namespace {

constexpr int kBase64 = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

/// A token is this, the name and a MAC of both, in base64.
struct TokenHead {
  std::uint64_t id = 0;
  std::uint32_t revision = 0;
  std::array<std::uint8_t, 3> color{};
  char kind = 0;
};
static_assert(sizeof(TokenHead) == 16);
constexpr char kPlayerKind = 'p';
constexpr char kRelayKind = 'r';

/// Apart from each other, from gold, and from the red of a ball that has no player.
constexpr std::array<sim::Color, 12> kPlayerColors = {0x3B82F6, 0xF97316, 0x10B981, 0xEC4899,
                                                      0x8B5CF6, 0x06B6D4, 0x84CC16, 0xD946EF,
                                                      0x14B8A6, 0xFB7185, 0x6366F1, 0xB45309};
constexpr sim::Color kNobodysColor = 0xEF4444;
/// Prime, so that each start's block of ids begins at another number.
constexpr PlayerId kDefaultNames = 9'973;

unsigned char* bytes_of(std::string& text) {
  return reinterpret_cast<unsigned char*>(text.data());
}

}  // namespace

Pass default_pass(PlayerId id) {
  if (id < kFirstGuest) return {{id, id == kHostPlayer ? "Host" : "Anonymous", kNobodysColor}};
  const PlayerId rank = id - kFirstGuest;
  return {{id, "Player " + std::to_string(rank % kDefaultNames + 1),
           kPlayerColors[rank % kPlayerColors.size()]}};
}

Pass pass_of(const store::PlayerRow& player) {
  return {{player.id, player.name, player.color}, player.revision};
}

store::PlayerRow row_of(const Pass& pass) {
  return {pass.card.id, pass.card.name, pass.card.color, pass.revision};
}

bool adopt(store::PlayerRow& player, const Pass& pass) {
  if (pass.revision <= player.revision) return false;
  if (!player.renamed) player.name = pass.card.name;
  player.color = pass.card.color;
  player.revision = pass.revision;
  return true;
}

Tokens::Tokens(std::string_view secret, std::string_view host_token)
    : secret_(from_hex<sizeof secret_>(secret)), host_(mac('h', host_token)) {}

Tokens::Mac Tokens::mac(char purpose, std::string_view bytes) const {
  std::string message = purpose + std::string(bytes);
  Mac digest{};
  crypto_generichash(digest.data(), digest.size(), bytes_of(message), message.size(),
                     secret_.data(), secret_.size());
  return digest;
}

std::string Tokens::sign(const Pass& pass) const {
  TokenHead head{pass.card.id, pass.revision, {}, pass.relay ? kRelayKind : kPlayerKind};
  std::memcpy(head.color.data(), &pass.card.color, head.color.size());
  std::string plain(reinterpret_cast<const char*>(&head), sizeof head);
  plain += pass.card.name;
  const Mac signature = mac('t', plain);
  plain.append(signature.begin(), signature.end());

  std::string token(sodium_base64_encoded_len(plain.size(), kBase64), '\0');
  sodium_bin2base64(token.data(), token.size(), bytes_of(plain), plain.size(), kBase64);
  token.pop_back();
  return token;
}

std::optional<Pass> Tokens::read(std::string_view token) const {
  std::string plain(token.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(bytes_of(plain), plain.size(), token.data(), token.size(), nullptr, &size,
                        nullptr, kBase64) == 0 &&
      size >= sizeof(TokenHead) + sizeof(Mac)) {
    const std::string_view body(plain.data(), size - sizeof(Mac));
    if (crypto_verify_16(mac('t', body).data(), bytes_of(plain) + body.size()) == 0) {
      TokenHead head;
      std::memcpy(static_cast<void*>(&head), body.data(), sizeof head);
      Pass pass{
          {head.id, std::string(body.substr(sizeof head))}, head.revision, head.kind == kRelayKind};
      std::memcpy(&pass.card.color, head.color.data(), head.color.size());
      return pass;
    }
  }
  if (is_host(token)) return default_pass(kHostPlayer);
  return std::nullopt;
}

bool Tokens::is_host(std::string_view token) const {
  return !token.empty() && crypto_verify_16(mac('h', token).data(), host_.data()) == 0;
}

std::uint64_t Tokens::key(PlayerId player, std::string_view text) const {
  std::uint64_t hash = 0;
  std::memcpy(&hash, mac('k', std::to_string(player) + ':' + std::string(text)).data(),
              sizeof hash);
  return hash;
}

}  // namespace ballworld::server::game
