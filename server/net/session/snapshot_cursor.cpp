#include "server/net/session/snapshot_cursor.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace ballworld::server::net {

void SnapshotCursor::subscribe(const protocol::Subscribe& changes, const Bulletin& bulletin) {
  const std::tuple before{form_, velocities_, zones_};
  const bool was_following = following_;
  form_ = changes.snapshots.value_or(form_);
  velocities_ = changes.velocities.value_or(velocities_);
  choice_ = changes.zones.value_or(choice_);
  enter_scene(bulletin);
  following_ = was_following && before == std::tuple{form_, velocities_, zones_};
}

void SnapshotCursor::enter_scene(const Bulletin& bulletin) {
  restart();
  zones_ = 0;
  if (form_ == protocol::SnapshotForm::none) {
    return;
  }
  for (std::size_t zone = 0; zone < bulletin.zone_names.size(); ++zone) {
    if (choice_.all || std::ranges::count(choice_.names, bulletin.zone_names[zone]) > 0) {
      zones_ |= zone_bit(zone);
    }
  }
}

std::size_t SnapshotCursor::channel(const Pace& pace) const {
  return binary() ? pace.rate() : kJsonChannel + (velocities_ ? 1 : 0);
}

std::size_t SnapshotCursor::take(std::span<const Cut* const> cuts, bool behind, Pace& pace,
                                 Time now, Parcel& parcel) {
  std::size_t taken = 0;
  for (const Cut* cut : cuts) {
    if (zones_ == 0 || cut->channel != channel(pace) ||
        cut->number < number_ + (following_ ? 1 : 0)) {
      continue;
    }
    if (following_ && (behind || (binary() && cut->previous != number_))) {
      restart();
      pace.slow_down(now);
      break;
    }
    if (behind) {
      break;
    }
    if (following_ && (zones_ & ~cut->deltas) == 0) {
      write(*cut, &ZoneBlocks::delta, parcel);
    } else if ((zones_ & ~cut->keyframes) == 0) {
      pace.note_keyframe(write(*cut, &ZoneBlocks::keyframe, parcel));
    } else {
      following_ = following_ && !binary();
      continue;
    }
    following_ = true;
    number_ = cut->number;
    ++taken;
  }
  return taken;
}

void SnapshotCursor::add_demand(bool behind, const Pace& pace, Demands& demands) const {
  if (following_ || !behind) {
    demands[channel(pace)] |= {zones_, following_ ? 0 : zones_, velocities_ ? zones_ : 0};
  }
}

std::size_t SnapshotCursor::write(const Cut& cut, SharedText ZoneBlocks::* kind,
                                  Parcel& parcel) const {
  const auto for_each_piece = [&](auto&& visit) {
    visit(cut.head);
    for (ZoneMask rest = zones_; rest != 0; rest &= rest - 1) {
      const ZoneBlocks& blocks = cut.zones[std::countr_zero(rest)];
      if (rest != zones_) {
        visit(cut.separator);
      }
      visit(blocks.*kind);
      if (velocities_ && blocks.velocities) {
        visit(blocks.velocities);
      }
    }
    visit(cut.tail);
  };
  struct {
    std::size_t bytes = 0;
    void operator()(const std::string& text) { bytes += text.size(); }
    void operator()(const SharedText& text) { bytes += text->size(); }
  } total;
  for_each_piece(total);
  parcel.begin_frame(binary() ? Opcode::binary : Opcode::text, total.bytes);
  for_each_piece([&](const auto& piece) { parcel.append(piece); });
  return total.bytes;
}

}  // namespace ballworld::server::net
