#include "server/net/session/snapshot_cursor.hpp"

#include <algorithm>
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

std::size_t SnapshotCursor::take(SnapshotMessages& messages, bool behind, Pace& pace, Time now,
                                 Parcel& parcel) {
  std::size_t taken = 0;
  for (const Cut* cut : messages.cuts()) {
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
      parcel.borrow(messages.get({cut, zones_, false, velocities_}));
    } else if ((zones_ & ~cut->keyframes) == 0) {
      const Parcel& keyframe = messages.get({cut, zones_, true, velocities_});
      pace.note_keyframe(keyframe.size());
      parcel.borrow(keyframe);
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

}  // namespace ballworld::server::net
