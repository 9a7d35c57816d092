#include "server/game/feed.hpp"

#include <fmt/format.h>

#include <set>

#include "server/game/limits.hpp"
#include "server/game/messages.hpp"

namespace ballworld::server::game {
namespace {

// Every viewer gets the totals, so they stay small.
constexpr std::size_t kLeadersInTotals = 10;
constexpr std::size_t kPresentInTotals = 24;
constexpr std::size_t kMaxNamedBalls = 40;
constexpr std::size_t kKickedInTotals = 10;

/// Keeps the pointer unless the text differs.
SharedText renewed(const SharedText& held, std::string text) {
  return held && *held == text ? held : std::make_shared<const std::string>(std::move(text));
}

}  // namespace

Feed::Feed(const std::filesystem::path& database, const Presences& presences, std::string world,
           unsigned snapshot_rate)
    : reader_(database),
      presences_(presences),
      bulletin_(std::make_shared<const Bulletin>(Bulletin{.world = std::move(world),
                                                          .snapshot_rate = snapshot_rate,
                                                          .limits = renewed({}, limits_json())})) {}

void Feed::listen(std::function<void(const UpdatePtr&)> listener) {
  listeners_.push_back(std::move(listener));
}

std::shared_ptr<const View> Feed::view() const {
  const std::lock_guard lock(view_mutex_);
  return view_;
}

void Feed::release(Turn turn, bool latest) {
  Update& update = turn.update;
  if (turn.batch) {
    for (const store::ResultRow& result : turn.batch->results) {
      update.events.push_back({result.seq, result.player, landed_json(result)});
    }
  }
  const auto durable = std::make_shared<const View>(std::move(turn.view));
  for (const ZoneTally& zone : durable->zones) update.stats.balls += zone.balls;

  const std::lock_guard lock(sending_);
  if (!update.zones.empty()) rosters_.clear();
  for (const auto& frame : update.zones) rosters_.push_back(frame->roster);
  if (durable->stage.described != bulletin_->scene) totals_due_ = 0;
  for (const Notice& notice : update.notices) {
    if (!notice.kicked) continue;
    if (kicked_.size() == kKickedInTotals) kicked_.erase(kicked_.begin());
    kicked_.push_back(notice.player);
    totals_due_ = 0;
  }
  // The leaders are read from the store, so they match only its latest turn.
  if (!totals_ || (latest && durable->clock >= totals_due_)) refresh_totals(*durable);
  {
    const std::lock_guard view_lock(view_mutex_);
    view_ = durable;
  }
  send(std::move(update), *durable, std::nullopt);
}

void Feed::hold(const std::string& reason, std::vector<Reply> replies, TickStats stats) {
  const std::lock_guard lock(sending_);
  for (const ZoneTally& zone : view_->zones) stats.balls += zone.balls;
  stats.healthy = false;
  send({.replies = std::move(replies), .stats = stats}, *view_, reason);
}

std::vector<PlayerCard> Feed::owners(const View& view) {
  std::set<PlayerId> ids;
  for (std::size_t zone = 0; zone < rosters_.size(); ++zone) {
    const auto& owned_by = rosters_[zone]->owner;
    if (sim::takes_drops(view.stage.scene->zones[zone]) && owned_by.size() <= kMaxNamedBalls) {
      ids.insert(owned_by.begin(), owned_by.end());
    }
  }
  std::vector<PlayerCard> cards;
  for (const PlayerId id : ids) {
    if (auto row = reader_.player(id)) cards.push_back({id, std::move(row->name), row->color});
  }
  return cards;
}

void Feed::refresh_totals(const View& view) {
  totals_due_ = view.clock + kTurnsPerTotals;
  try {
    std::vector<PlayerCard> present;
    for (PlayerCard& card : presences_.players(kPresentInTotals)) {
      const auto row = reader_.player(card.id);
      if (row && row->renamed) card.name = row->name;
      if (!row || !row->kicked) present.push_back(std::move(card));
    }
    totals_ = renewed(
        totals_, fmt::format(R"({{"type":"totals","round":{},"seq":{},"viewers":{},"zones":{},)"
                             R"("leaderboard":{},"present":{},"owners":{},"kicked":[{}]}})",
                             view.round, view.seq, presences_.viewers(), zones_json(view),
                             leaderboard_json(reader_.leaders(view.round, kLeadersInTotals)),
                             json_list(present, card_json), json_list(owners(view), card_json),
                             fmt::join(kicked_, ",")));
  } catch (const std::runtime_error&) {
    if (!totals_) throw;  // otherwise the last ones stand until the disk can be read
  }
}

void Feed::send(Update update, const View& view, const std::optional<std::string>& hold) {
  const Bulletin& last = *bulletin_;
  const SharedText status = renewed(last.status, status_message(view, hold));
  if (status != last.status || totals_ != last.totals || view.raffle != last.raffle ||
      view.stage.described != last.scene) {
    Bulletin next{.world = last.world,
                  .round = view.round,
                  .paused = view.settings.paused,
                  .snapshot_rate = last.snapshot_rate,
                  .limits = last.limits,
                  .scene = view.stage.described,
                  .status = status,
                  .totals = totals_,
                  .raffle = view.raffle};
    for (const auto& zone : view.stage.scene->zones) next.zone_names.push_back(zone.name);
    bulletin_ = std::make_shared<const Bulletin>(std::move(next));
  }
  update.tick = view.tick;
  update.seq = view.seq;
  update.bulletin = bulletin_;
  const auto shared = std::make_shared<const Update>(std::move(update));
  for (const auto& listener : listeners_) listener(shared);
}

}  // namespace ballworld::server::game
