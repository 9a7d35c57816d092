#include "server/net/gateway.hpp"

#include <pthread.h>
#include <spdlog/spdlog.h>

#include <boost/asio/post.hpp>

#include <algorithm>
#include <thread>
#include <utility>

#include "server/net/descriptors.hpp"
#include "server/net/stream/broadcaster.hpp"
#include "server/net/transport/listener.hpp"
#include "server/run_id.hpp"
#include "server/usage_error.hpp"

namespace ballworld::server {
namespace {

constexpr unsigned kMostDefaultNetThreads = 8;
constexpr std::size_t kSpareDescriptors = 64;  // for the store, NATS and the event loops
constexpr std::size_t kSocketsBesideViewers = 10'000;

struct Capacity {
  std::size_t sockets;
  std::size_t viewers;
};

Capacity capacity_for(std::size_t max_viewers) {
  const std::size_t descriptors = net::raise_descriptor_limit();
  const std::size_t usable = descriptors - std::min(kSpareDescriptors, descriptors / 2);
  // A quota may be passed by a tenth, and pages and health checks need sockets when it is full.
  const std::size_t sockets = std::min(usable * 10 / 11, 2 * max_viewers + kSocketsBesideViewers);
  const std::size_t viewers = std::min(max_viewers, sockets * 5 / 6);
  if (viewers < max_viewers) {
    spdlog::info("room for {} viewers, since at most {} files may be open", viewers, descriptors);
  }
  return {sockets, viewers};
}

unsigned net_threads_for(unsigned wanted) {
  if (wanted > net::kMaxNetThreads) {
    throw UsageError("--net-threads may be at most " + std::to_string(net::kMaxNetThreads));
  }
  return wanted != 0 ? wanted
                     : std::clamp(std::thread::hardware_concurrency(), 1U, kMostDefaultNetThreads);
}

}  // namespace

struct Gateway::State {
  explicit State(GatewayOptions chosen)
      : options(std::move(chosen)),
        thread_count(net_threads_for(options.threads)),
        listener(context, options.listen),
        bound(listener.bound()),
        site(options, bound) {}

  void report_presence(QueryPort& queries) {
    if (auto presence = commons->attendance.report(net::Clock::now())) {
      presence->gateway = commons->id;
      queries.ask({.kind = QueryKind::presence, .presence = std::move(*presence)},
                  [](const protocol::Result<Answer>& /*answer*/) {});
    }
    presence_timer.expires_after(net::kChoresInterval);
    presence_timer.async_wait([this, &queries](net::SystemError /*cancelled*/) {
      if (!stopping) {
        report_presence(queries);
      }
    });
  }

  [[nodiscard]] net::Demands demands() const {
    net::Demands all;
    for (const auto& each : threads) {
      const net::Demands own = each->room().demands();
      for (std::size_t channel = 0; channel < all.size(); ++channel) {
        all[channel] |= own[channel];
      }
    }
    return all;
  }

  void publish(const net::EditionPtr& edition) const {
    if (edition->update) {
      commons->metrics.note_turn(edition->update->stats, net::Clock::now());
    }
    for (const auto& each : threads) {
      each->room().offer(edition);
    }
  }

  GatewayOptions options;
  unsigned thread_count;
  boost::asio::io_context context{1};
  net::Listener listener;
  net::Url bound;
  net::Site site;
  net::Timer presence_timer{context.get_executor()};
  bool stopping = false;

  std::unique_ptr<net::Commons> commons;
  std::vector<std::unique_ptr<net::NetThread>> threads;
  std::shared_ptr<net::Broadcaster> broadcaster;  // the feed may outlive the gateway
  std::thread accepting;
};

Gateway::Gateway(GatewayOptions options) : state_(std::make_unique<State>(std::move(options))) {}

Gateway::~Gateway() {
  stop();
}

void Gateway::start(Ports ports) {
  State& state = *state_;
  const Capacity capacity = capacity_for(state.options.max_viewers);
  state.commons =
      std::make_unique<net::Commons>(new_run_id(), state.site, capacity.sockets, capacity.viewers);
  for (unsigned index = 0; index < state.thread_count; ++index) {
    state.threads.push_back(std::make_unique<net::NetThread>(*state.commons, ports, index));
  }
  state.broadcaster = std::make_shared<net::Broadcaster>(
      [&state] { return state.demands(); },
      [&state](const net::EditionPtr& edition) { state.publish(edition); });
  ports.feed.listen([held = state.broadcaster](const UpdatePtr& update) { held->push(update); });

  state.listener.start(*state.commons, state.threads);
  state.accepting = std::thread([&state, &queries = ports.queries] {
    pthread_setname_np(pthread_self(), "accept");
    state.report_presence(queries);
    state.context.run();
  });
}

void Gateway::stop() {
  State& state = *state_;
  // `start` may have failed part of the way.
  if (state.accepting.joinable()) {
    boost::asio::post(state.context, [&state] {
      state.stopping = true;
      state.presence_timer.cancel();
      state.listener.close();
    });
    state.accepting.join();
  }
  if (state.broadcaster) {
    state.broadcaster->stop();
  }
  const net::Time deadline = net::Clock::now() + net::kStopDeadline;
  for (const auto& thread : state.threads) {
    thread->begin_stop(deadline);
  }
  state.threads.clear();
}

std::string Gateway::url() const {
  const net::Url& bound = state_->bound;
  const std::string host = net::parse_ip(bound.host)->is_unspecified() ? "127.0.0.1" : bound.host;
  return net::Url{"http", host, bound.port}.origin() + "/";
}

}  // namespace ballworld::server
