#include "server/game/query_lanes.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "server/game/refusals.hpp"

namespace ballworld::server::game {
namespace {

enum LaneIndex : std::size_t { kJoining, kReplays, kRecords, kOdds };
constexpr std::array<std::size_t, 4> kLaneLengths = {32'768, 32'768, 4'096, 4'096};

LaneIndex lane_for(QueryKind kind) {
  switch (kind) {
    case QueryKind::hello:
    case QueryKind::new_player:
    case QueryKind::authorize:
    case QueryKind::presence:
    case QueryKind::state:
      return kJoining;
    case QueryKind::events:
      return kReplays;
    case QueryKind::odds:
      return kOdds;
    default:
      return kRecords;
  }
}

}  // namespace

class QueryLanes::Lane {
 public:
  using Done = std::function<void(protocol::Result<Answer>)>;

  Lane(Authority::Answerer answer, std::size_t length)
      : answer_(std::move(answer)), length_(length), thread_([this] { work(); }) {}
  ~Lane() { stop(); }

  void ask(Query query, Done done) {
    std::unique_lock lock(mutex_);
    if (stopped_ || waiting_.size() >= length_) {
      const Error busy{ErrorCode::server_full, "the server has too many requests; try again"};
      const Error why = stopped_ ? stopping() : busy;
      lock.unlock();
      done(std::unexpected(why));
      return;
    }
    waiting_.emplace_back(std::move(query), std::move(done));
    lock.unlock();
    wake_.notify_one();
  }

  void stop() {
    {
      const std::lock_guard lock(mutex_);
      stopped_ = true;
    }
    wake_.notify_one();
    if (thread_.joinable()) thread_.join();
  }

 private:
  void work() {
    for (;;) {
      std::unique_lock lock(mutex_);
      wake_.wait(lock, [&] { return stopped_ || !waiting_.empty(); });
      if (waiting_.empty()) return;
      const auto [query, done] = std::move(waiting_.front());
      waiting_.pop_front();
      const bool stopped = stopped_;
      lock.unlock();
      done(stopped ? std::unexpected(stopping()) : answer_(query));
    }
  }

  Authority::Answerer answer_;
  std::size_t length_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::pair<Query, Done>> waiting_;
  bool stopped_ = false;
  std::thread thread_;
};

QueryLanes::QueryLanes(Authority& authority) {
  for (std::size_t index = 0; index < lanes_.size(); ++index) {
    lanes_[index] = std::make_unique<Lane>(authority.open_desk(), kLaneLengths[index]);
  }
}

QueryLanes::~QueryLanes() = default;

void QueryLanes::ask(Query query, std::function<void(protocol::Result<Answer>)> done) {
  Lane& lane = *lanes_[lane_for(query.kind)];
  lane.ask(std::move(query), std::move(done));
}

void QueryLanes::stop() {
  for (const auto& lane : lanes_) lane->stop();
}

}  // namespace ballworld::server::game
