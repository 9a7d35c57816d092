#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/ports.hpp"
#include "server/store/rows.hpp"

namespace ballworld::server::game {

/// What a token says. It holds the name and colour, so a mere viewer needs no row in the store.
struct Pass {
  PlayerCard card;
  std::uint32_t revision = 0;  // rises with each change of name or colour
  bool relay = false;
};

/// A player who has chosen nothing yet.
Pass default_pass(PlayerId id);
Pass pass_of(const store::PlayerRow& player);
store::PlayerRow row_of(const Pass& pass);

/// Brings a stored player up to date with a newer pass. Returns whether there was anything to do.
bool adopt(store::PlayerRow& player, const Pass& pass);

/// Signs and checks tokens. Any thread may call it.
class Tokens {
 public:
  /// Throws `std::invalid_argument` unless `secret` is 64 hex digits.
  Tokens(std::string_view secret, std::string_view host_token);

  [[nodiscard]] std::string sign(const Pass& pass) const;
  /// The host's token reads as `kHostPlayer`.
  [[nodiscard]] std::optional<Pass> read(std::string_view token) const;
  [[nodiscard]] bool is_host(std::string_view token) const;
  /// A stored hash that nobody can aim at, for tables whose keys clients choose.
  [[nodiscard]] std::uint64_t key(PlayerId player, std::string_view text) const;

 private:
  using Mac = std::array<unsigned char, 16>;

  [[nodiscard]] Mac mac(char purpose, std::string_view bytes) const;

  std::array<unsigned char, 32> secret_{};
  Mac host_{};
};

}  // namespace ballworld::server::game
