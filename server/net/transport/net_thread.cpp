#include "server/net/transport/net_thread.hpp"

#include <pthread.h>

#include <boost/asio/post.hpp>

#include <mutex>
#include <utility>

namespace ballworld::server::net {

/// The way in for the ports' threads, which may outlive the gateway.
struct NetThread::Door {
  std::mutex mutex;
  asio::io_context* context = nullptr;
};

NetThread::NetThread(Commons& commons, Ports ports, unsigned index)
    : door_(std::make_shared<Door>()),
      room_(commons, ports, index,
            [door = door_](std::function<void()> task) {
              const std::lock_guard lock(door->mutex);
              if (door->context != nullptr) {
                asio::post(*door->context, std::move(task));
              }
            }),
      services_{room_, Routes(commons, room_.exchange())},
      timer_(executor()) {
  door_->context = &*context_;
  do_chores();
  thread_ = std::thread([this] {
    pthread_setname_np(pthread_self(), "net");
    context_->run();
  });
}

NetThread::~NetThread() {
  thread_.join();
  {
    const std::lock_guard lock(door_->mutex);
    door_->context = nullptr;
  }
  room_.exchange().clear();
  timer_.reset();
  context_.reset();
}

void NetThread::adopt(Admitted connection, const IpAddress& peer) {
  asio::post(*context_, [this, peer, admitted = std::move(connection)]() mutable {
    serve_http(std::move(admitted), peer, services_);
  });
}

void NetThread::do_chores() {
  timer_->expires_after(kChoresInterval);
  timer_->async_wait([this](SystemError /*cancelled*/) {
    if (!room_.closed()) {
      do_chores();
      room_.do_chores(Clock::now());
    }
  });
}

void NetThread::begin_stop(Time deadline) {
  asio::post(*context_, [this, deadline] {
    room_.close();
    stop_when_done(deadline);
  });
}

void NetThread::stop_when_done(Time deadline) {
  if ((room_.empty() && services_.requests_in_progress == 0) || Clock::now() >= deadline) {
    context_->stop();
    return;
  }
  timer_->expires_after(milliseconds(5));
  timer_->async_wait([this, deadline](SystemError /*cancelled*/) { stop_when_done(deadline); });
}

}  // namespace ballworld::server::net
