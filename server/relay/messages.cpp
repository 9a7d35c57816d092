#include "server/relay/messages.hpp"

namespace ballworld::server::relay {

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
