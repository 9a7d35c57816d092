#pragma once

#include <cstdint>

#include "server/net/attendance.hpp"
#include "server/net/http/site.hpp"
#include "server/net/metrics.hpp"
#include "server/net/quota.hpp"

namespace ballworld::server::net {

/// What the threads of one gateway share.
struct Commons {
  Commons(std::uint64_t gateway, const Site& own_site, std::size_t max_sockets,
          std::size_t max_viewers)
      : id(gateway), site(own_site), sockets(max_sockets), viewers(max_viewers) {}

  std::uint64_t id;
  const Site& site;
  Quota sockets;
  Quota viewers;
  Attendance attendance;
  Metrics metrics;
};

}  // namespace ballworld::server::net
