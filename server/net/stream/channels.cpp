#include "server/net/stream/channels.hpp"

#include <string>
#include <utility>

namespace ballworld::server::net {
namespace {

constexpr std::size_t kMaxLightBalls = 2'000;

SharedText share_block(std::string text) {
  return std::make_shared<const std::string>(std::move(text));
}

/// When heavy work that began at `started` may next run, so that it takes a third of a core.
Time end_of_rest(Time started) {
  const Time now = Clock::now();
  return now + 2 * (now - started);
}

ZoneMask zones_of(const Snapshot& snapshot) {
  return zone_bit(snapshot.zones.size()) - 1;
}

/// Empties `cut` and makes it one of `snapshot`.
void restart_cut(Cut& cut, const Snapshot& snapshot) {
  cut.previous = std::exchange(cut.number, snapshot.number);
  cut.scene = snapshot.bulletin->scene;
  cut.deltas = 0;
  cut.keyframes = 0;
  cut.zones.assign(snapshot.zones.size(), {});
}

Cut write_json_cut(Cut cut, const Snapshot& snapshot, ZoneMask zones) {
  if (cut.number != snapshot.number) {
    restart_cut(cut, snapshot);
    const std::string empty = protocol::snapshot_json(snapshot.tick, {});
    cut.head = empty.substr(0, empty.rfind(']'));
    cut.separator = ",";
    cut.tail = empty.substr(cut.head.size());
  }
  for (std::size_t zone = 0; zone < cut.zones.size(); ++zone) {
    if ((zones & ~cut.keyframes & zone_bit(zone)) != 0) {
      cut.zones[zone].keyframe = share_block(protocol::zone_json(
          snapshot.bulletin->zone_names[zone], *snapshot.zones[zone], cut.channel != kJsonChannel));
    }
  }
  cut.keyframes |= zones;
  return cut;
}

}  // namespace

bool is_heavy(const Snapshot& snapshot, ZoneMask zones) {
  std::size_t balls = 0;
  for (std::size_t zone = 0; zone < snapshot.zones.size(); ++zone) {
    balls += (zones & zone_bit(zone)) != 0 ? snapshot.zones[zone]->x.size() : 0;
  }
  return balls > kMaxLightBalls;
}

void BinaryChannel::advance(const Snapshot& snapshot, std::uint64_t turn, bool must_show,
                            const Demand& demand, std::vector<Cut>& cuts) {
  const bool new_scene = snapshot.bulletin->scene != cut_.scene;
  const bool due = turn - turn_ >= kTurnsBetweenSnapshots[cut_.channel] || must_show || new_scene;
  if (snapshot.number == cut_.number || !due) {
    return;
  }
  if (new_scene) {
    encoders_.clear();
    encoders_.resize(snapshot.zones.size());
  }
  snapshot_ = snapshot;
  turn_ = turn;
  restart_cut(cut_, snapshot);
  cut_.head = protocol::snapshot_header(snapshot.tick);
  for (std::size_t zone = 0; zone < encoders_.size(); ++zone) {
    if ((demand.zones & zone_bit(zone)) == 0) {
      encoders_[zone].reset();
    } else if (encoders_[zone]) {
      cut_.zones[zone].delta = share_block(encoders_[zone]->advance(snapshot.zones[zone]));
      cut_.deltas |= zone_bit(zone);
    }
  }
  if (cut_.deltas != 0) {
    add_velocities(demand.velocities);
    cuts.push_back(cut_);
  }
}

void BinaryChannel::add_keyframes(const Demand& demand, std::vector<Cut>& cuts) {
  const ZoneMask wanted = demand.keyframes & zones_of(snapshot_);
  const ZoneMask missing = wanted & ~cut_.keyframes;
  const bool heavy = is_heavy(snapshot_, missing);
  const Time started = Clock::now();
  const bool resting = heavy && started < rest_until_;
  for (std::size_t zone = 0; zone < encoders_.size(); ++zone) {
    if ((missing & zone_bit(zone)) == 0 || (resting && is_heavy(snapshot_, zone_bit(zone)))) {
      continue;
    }
    auto& encoder = encoders_[zone];
    cut_.zones[zone].keyframe = share_block(
        encoder ? encoder->keyframe() : encoder.emplace(zone).advance(snapshot_.zones[zone]));
    cut_.keyframes |= zone_bit(zone);
  }
  if (heavy && !resting) {
    rest_until_ = end_of_rest(started);
  }
  if ((wanted & cut_.keyframes) != 0) {
    add_velocities(demand.velocities);
    cuts.push_back(cut_);
  }
}

void BinaryChannel::add_velocities(ZoneMask zones) {
  for (std::size_t zone = 0; zone < cut_.zones.size(); ++zone) {
    SharedText& block = cut_.zones[zone].velocities;
    if ((zones & zone_bit(zone)) != 0 && !block) {
      block = share_block(protocol::velocity_block(zone, *snapshot_.zones[zone]));
    }
  }
}

void JsonChannel::advance(const Snapshot& snapshot, const Demand& demand, std::vector<Cut>& cuts) {
  if (job_.valid() && job_.wait_for(seconds(0)) == std::future_status::ready) {
    cuts.push_back(heavy_ = job_.get());
    rest_until_ = end_of_rest(job_started_);
  }
  const ZoneMask zones = demand.zones & zones_of(snapshot);
  // Light zones are written at once, so that a bot which takes a large one slows no other bot.
  ZoneMask light = 0;
  for (std::size_t zone = 0; zone < snapshot.zones.size(); ++zone) {
    light |= is_heavy(snapshot, zone_bit(zone)) ? 0 : zones & zone_bit(zone);
  }
  if (light != 0 && (light_.number != snapshot.number || (demand.keyframes & light) != 0)) {
    cuts.push_back(light_ = write_json_cut(std::move(light_), snapshot, light));
  }
  if (light == zones) {
    heavy_.zones.clear();
    heavy_.number = 0;
  } else if (heavy_.number == snapshot.number && (zones & ~heavy_.keyframes) == 0) {
    if (demand.keyframes != 0) {
      cuts.push_back(heavy_);
    }
  } else if (!job_.valid() && Clock::now() >= rest_until_) {
    job_started_ = Clock::now();
    job_ = std::async(std::launch::async, write_json_cut,
                      heavy_.number == snapshot.number || light == 0 ? heavy_ : light_, snapshot,
                      zones);
  }
}

}  // namespace ballworld::server::net
