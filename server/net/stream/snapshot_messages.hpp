#pragma once

#include <compare>
#include <map>
#include <span>

#include "server/net/stream/edition.hpp"
#include "server/net/stream/parcel.hpp"

namespace ballworld::server::net {

/// The framed messages of some cuts, each put together once for all viewers with the same choice.
class SnapshotMessages {
 public:
  struct Choice {
    const Cut* cut;
    ZoneMask zones;
    bool keyframe;
    bool velocities;

    std::strong_ordering operator<=>(const Choice&) const = default;
  };

  explicit SnapshotMessages(std::span<const Cut* const> cuts = {}) : cuts_(cuts) {}

  [[nodiscard]] std::span<const Cut* const> cuts() const { return cuts_; }
  /// The result lasts until `trim`.
  const Parcel& get(const Choice& choice);
  /// Bounds the memory where viewers have made a great many different choices.
  void trim();

 private:
  std::span<const Cut* const> cuts_;
  std::map<Choice, Parcel> messages_;
};

}  // namespace ballworld::server::net
