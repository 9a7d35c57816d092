#include "server/relay/remote_world.hpp"

#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>

#include "server/relay/event_mender.hpp"
#include "server/relay/feed_codec.hpp"
#include "server/relay/link.hpp"
#include "server/relay/packing.hpp"
#include "server/relay/pending_commands.hpp"
#include "server/relay/pending_queries.hpp"

namespace ballworld::server::relay {
namespace {

constexpr auto kFeedLostAfter = std::chrono::seconds(3);  // longer than a slow disk keeps it quiet
constexpr auto kAuthorityGoneAfter = std::chrono::milliseconds(500);
constexpr auto kAskForFullEvery = std::chrono::milliseconds(300);

std::shared_ptr<const Bulletin> with_feed_hold(Bulletin bulletin) {
  auto status = nlohmann::ordered_json::parse(*bulletin.status);
  status["hold"] = {{"code", "feed"}, {"message", no_feed_error().message}};
  bulletin.status = std::make_shared<const std::string>(status.dump());
  return std::make_shared<const Bulletin>(std::move(bulletin));
}

}  // namespace

class RemoteWorld::State final : public CommandPort, public FeedPort, public QueryPort {
 public:
  explicit State(const NatsOptions& options)
      : subject_(options.subject),
        requests_(options, answer_subject(subject_, edge_)),
        feed_(options, feed_subject(subject_)) {}

  void start() {
    requests_.start({.receive = [this](std::string_view bytes, bool /*behind*/) {
      if (auto response = unpack<Response>(bytes)) queries_.answer(std::move(*response));
    }});
    feed_.start({.receive = [this](std::string_view bytes, bool behind) { hear(bytes, behind); },
                 .tend = [this] { tend(Clock::now()); }});
  }

  void stop() {
    feed_.stop();
    live_ = false;
    requests_.stop();
    queries_.give_up(Clock::time_point::max());
  }

  std::optional<protocol::Error> submit(Submission submission) override {
    return commands_.submit(std::move(submission), Clock::now());
  }

  void listen(std::function<void(const UpdatePtr&)> listener) override {
    listeners_.push_back(std::move(listener));
  }

  void ask(Query query, PendingQueries::Done done) override {
    if (query.kind == QueryKind::presence) repeat_players(query.presence);
    queries_.ask(std::move(query), std::move(done), Clock::now());
  }

 private:
  bool send(Request request) {
    request.authority = authority_;
    request.edge = edge_;
    return requests_.post(request_subject(subject_), pack(request));
  }

  /// A gateway lists its players only when they change, but that list may have been lost.
  void repeat_players(Presence& presence) {
    const std::scoped_lock lock(players_mutex_);
    const bool in_doubt = players_in_doubt_.exchange(false);
    if (presence.players) {
      players_ = *presence.players;
    } else if (in_doubt) {
      presence.players = players_;
    }
  }

  void hear(std::string_view bytes, bool behind) {
    const Clock::time_point now = Clock::now();
    auto message = unpack<FeedMessage>(bytes);
    if (!message || !follow(message->authority, now)) return;
    std::vector<Reply> replies = commands_.settle(std::exchange(message->replies, {}));
    if (behind) {  // passing over the backlog makes a gap, which is mended like any other
      repeat_last_update(std::move(replies));
      return;
    }
    const bool was_in_step = reader_.follows(*message);
    std::optional<Update> update = reader_.read(std::move(*message));
    if (!update) {
      ask_for_full(now);
      repeat_last_update(std::move(replies));
      return;
    }
    updated_ = now;
    set_live(requests_.connected());
    if (!was_in_step) recover(now);
    update->replies = std::move(replies);
    mender_.mend(*update);
    last_ = {.tick = update->tick,
             .seq = update->seq,
             .bulletin = update->bulletin,
             .stats = update->stats};
    release(std::move(*update));
  }

  /// Keeps to one authority for as long as it is heard.
  bool follow(RunId authority, Clock::time_point now) {
    if (authority != authority_ && now - heard_ < kAuthorityGoneAfter) {
      if (++foreign_messages_ == 10 * sim::kTicksPerSecond) {
        spdlog::error("two worlds use the NATS subject {}: give each its own --nats-subject",
                      subject_);
      }
      return false;
    }
    if (authority_.exchange(authority) != authority) {
      foreign_messages_ = 0;
      queries_.give_up(now);
    }
    heard_ = now;
    return true;
  }

  void ask_for_full(Clock::time_point now) {
    if (now - asked_for_full_ > kAskForFullEvery && send({})) asked_for_full_ = now;
  }

  void recover(Clock::time_point now) {
    players_in_doubt_ = true;
    commands_.resend(now, now);
  }

  void set_live(bool live) {
    if (live_.exchange(live) == live) return;
    if (live) {
      spdlog::info("the feed is live");
    } else {
      spdlog::warn("the feed is lost; viewers are held until it is back");
      queries_.give_up(Clock::time_point::max());
    }
  }

  void tend(Clock::time_point now) {
    if (now - updated_ > kFeedLostAfter || !feed_.connected()) set_live(false);
    commands_.resend(now - PendingCommands::kResendAfter, now);
    queries_.give_up(now - PendingQueries::kGiveUpAfter);
    repeat_last_update(commands_.give_up(now));
  }

  /// Keeps the gateway informed while no update can be read.
  void repeat_last_update(std::vector<Reply> replies) {
    if (!last_.bulletin || (live_ && replies.empty())) return;
    Update update = last_;
    update.replies = std::move(replies);
    release(std::move(update));
  }

  void release(Update update) {
    if (live_) {
      held_from_ = nullptr;
    } else {
      if (held_from_ != update.bulletin) held_ = with_feed_hold(*update.bulletin);
      held_from_ = std::exchange(update.bulletin, held_);
      update.stats.healthy = false;
    }
    const auto shared = std::make_shared<const Update>(std::move(update));
    for (const auto& listener : listeners_) listener(shared);
  }

  std::string subject_;
  RunId edge_ = new_run_id();
  std::atomic<RunId> authority_ = 0;
  std::atomic<bool> live_ = false;

  PendingCommands commands_{edge_, [this](std::uint64_t ticket, const RemoteCommand& command) {
                              return live_ && send({.ticket = ticket, .command = command});
                            }};
  PendingQueries queries_{[this](std::uint64_t ticket, Query query) {
    return live_ && send({.ticket = ticket, .query = std::move(query)});
  }};

  std::mutex players_mutex_;
  std::vector<PlayerCard> players_;
  std::atomic<bool> players_in_doubt_ = false;

  // From here to the links, only the feed's thread reads or writes.
  std::vector<std::function<void(const UpdatePtr&)>> listeners_;
  FeedReader reader_;
  EventMender mender_{*this};
  Update last_;  // without what must be delivered only once
  std::shared_ptr<const Bulletin> held_from_;
  std::shared_ptr<const Bulletin> held_;
  int foreign_messages_ = 0;
  Clock::time_point heard_;
  Clock::time_point updated_;
  Clock::time_point asked_for_full_;

  Link requests_;  // apart from the feed, so that answers never wait behind snapshots
  Link feed_;
};

RemoteWorld::RemoteWorld(const NatsOptions& options) : state_(std::make_unique<State>(options)) {}

RemoteWorld::~RemoteWorld() {
  stop();
}

Ports RemoteWorld::ports() {
  return {*state_, *state_, *state_};
}

void RemoteWorld::start() {
  state_->start();
}

void RemoteWorld::stop() {
  state_->stop();
}

}  // namespace ballworld::server::relay
