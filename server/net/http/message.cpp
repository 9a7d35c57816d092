#include "server/net/http/message.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>

namespace ballworld::server::net {

std::string Request::bearer_token() const {
  constexpr std::string_view kScheme = "Bearer ";
  const std::string_view value = header("Authorization");
  // Another scheme belongs to a proxy in front, such as one that asks for a password.
  return boost::istarts_with(value, kScheme)
             ? boost::trim_copy(std::string(value.substr(kScheme.size())))
             : std::string();
}

}  // namespace ballworld::server::net
