#include "server/relay/messages.hpp"

#include <random>

namespace ballworld::server::relay {

RunId new_run_id() {
  std::random_device system;
  return std::uniform_int_distribution<RunId>(1)(system);
}

std::string feed_subject(const std::string& subject) {
  return subject + ".feed";
}

std::string request_subject(const std::string& subject) {
  return subject + ".requests";
}

std::string answer_subject(const std::string& subject, RunId edge) {
  return subject + ".answers." + std::to_string(edge);
}

}  // namespace ballworld::server::relay
