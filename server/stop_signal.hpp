#pragma once

#include <csignal>

namespace ballworld::server {

/// Holds back SIGTERM and SIGINT. Make it before any thread, so that all inherit the mask.
class StopSignal {
 public:
  StopSignal() {
    std::signal(SIGPIPE, SIG_IGN);  // a reader of the logs that goes away must not end the server
    sigemptyset(&signals_);
    sigaddset(&signals_, SIGTERM);
    sigaddset(&signals_, SIGINT);
    pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
  }

  void wait() const {
    int number = 0;
    sigwait(&signals_, &number);
  }

 private:
  sigset_t signals_{};
};

}  // namespace ballworld::server
