#include "server/relay/publisher.hpp"

#include "server/relay/feed_codec.hpp"
#include "server/relay/link.hpp"
#include "server/relay/packing.hpp"

namespace ballworld::server::relay {
namespace {

constexpr std::size_t kMaxQueuedUpdates = 4;
constexpr std::size_t kMaxMergedItems = 100'000;
// Full messages go to every edge, so one that keeps asking gets a bounded share of the feed's time.
constexpr auto kRestAfterFull = std::chrono::milliseconds(100);
constexpr int kRestPerFullTime = 4;

template <typename T>
void append_bounded(std::vector<T>& list, const std::vector<T>& more) {
  if (list.size() > kMaxMergedItems) list.clear();  // edges recover these as after any gap
  list.append_range(more);
}

/// When NATS is slower than the world, edges get fewer snapshots and never a backlog.
void merge_into(Update& queued, const Update& next) {
  queued.tick = next.tick;
  queued.seq = next.seq;
  queued.bulletin = next.bulletin;
  queued.stats = next.stats;
  queued.must_show = queued.must_show || next.must_show;
  if (!next.zones.empty()) queued.zones = next.zones;
  append_bounded(queued.replies, next.replies);
  append_bounded(queued.events, next.events);
  append_bounded(queued.notices, next.notices);
}

}  // namespace

class Publisher::State : public std::enable_shared_from_this<State> {
 public:
  explicit State(const NatsOptions& options)
      : subject_(options.subject), link_(options, request_subject(subject_)) {}

  void start(Ports ports) {
    ports.feed.listen([self = shared_from_this()](const UpdatePtr& next) { self->queue(*next); });
    publishing_ = std::jthread([this](const std::stop_token& stop) { publish_until(stop); });
    link_.start({.receive = [this, ports](std::string_view bytes, bool /*behind*/) {
      auto request = unpack<Request>(bytes);
      if (request && request->authority == authority_) serve(ports, std::move(*request));
    }});
  }

  void stop() {
    publishing_ = {};
    link_.stop();
  }

 private:
  void queue(const Update& update) {
    {
      const std::scoped_lock lock(mutex_);
      if (updates_.size() < kMaxQueuedUpdates) {
        updates_.push_back(update);
      } else {
        merge_into(updates_.back(), update);
      }
    }
    queued_.notify_one();
  }

  void publish_until(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (queued_.wait(lock, stop, [this] { return !updates_.empty(); })) {
      Update update = std::move(updates_.front());
      updates_.pop_front();
      append_bounded(update.replies, std::exchange(refusals_, {}));
      lock.unlock();
      publish(std::move(update));
      lock.lock();
    }
  }

  void publish(Update update) {
    const Clock::time_point began = Clock::now();
    const FeedMessage message =
        writer_.write(std::move(update), full_wanted_ && began >= next_full_);
    link_.publish(feed_subject(subject_), pack(message));
    if (!message.full) return;
    full_wanted_ = false;
    const Clock::time_point now = Clock::now();
    next_full_ = now + kRestAfterFull + (kRestPerFullTime * (now - began));
  }

  void serve(const Ports& ports, Request request) {
    if (request.command) {
      submit(ports.commands, {request.edge, request.ticket}, std::move(*request.command));
    } else if (request.query) {
      ask(ports.queries, request.edge, request.ticket, std::move(*request.query));
    } else {
      full_wanted_ = true;
    }
  }

  void submit(CommandPort& commands, Route route, RemoteCommand command) {
    protocol::ClientMessage message = protocol::parse_client_message(command.text);
    const std::optional<std::string> id = message.id;
    const std::optional<protocol::Error> refusal =
        !message.action ? message.action.error()
                        : commands.submit({.route = route,
                                           .token = std::move(command.token),
                                           .host_token = std::move(command.host_token),
                                           .address = std::move(command.address),
                                           .message = std::move(message),
                                           .text = std::move(command.text)});
    if (!refusal) return;
    const std::scoped_lock lock(mutex_);
    append_bounded(refusals_, {{route, refusal->code, protocol::error_message(*refusal, id)}});
  }

  void ask(QueryPort& queries, RunId edge, std::uint64_t ticket, Query query) {
    queries.ask(std::move(query),
                [self = shared_from_this(), edge, ticket](protocol::Result<Answer> answer) {
                  Response response{.ticket = ticket};
                  if (answer) {
                    response.answer = std::move(*answer);
                  } else {
                    response.error = answer.error();
                  }
                  self->link_.post(answer_subject(self->subject_, edge), pack(response));
                });
  }

  std::string subject_;
  RunId authority_ = new_run_id();
  Link link_;

  std::mutex mutex_;
  std::condition_variable_any queued_;
  std::deque<Update> updates_;
  std::vector<Reply> refusals_;

  std::atomic<bool> full_wanted_ = false;
  Clock::time_point next_full_;
  FeedWriter writer_{authority_};
  std::jthread publishing_;
};

Publisher::Publisher(const NatsOptions& options) : state_(std::make_shared<State>(options)) {}

Publisher::~Publisher() {
  stop();
}

void Publisher::start(Ports ports) {
  state_->start(ports);
}

void Publisher::stop() {
  state_->stop();
}

}  // namespace ballworld::server::relay
