#include "server/net/session/exchange.hpp"

#include <utility>

#include "server/net/limits.hpp"

namespace ballworld::server::net {

Exchange::Exchange(Ports ports, std::uint64_t gateway, unsigned thread, Post post)
    : ports_(ports), gateway_(gateway), post_(std::move(post)), ticket_(thread) {}

void Exchange::submit(Submission submission, OnReply done) {
  const Route route{gateway_, ticket_ += kMaxNetThreads};  // no two threads share a ticket
  const auto id = submission.message.id;
  submission.route = route;
  if (const auto refusal = ports_.commands.submit(std::move(submission))) {
    done({route, refusal->code, protocol::error_message(*refusal, id)});
    return;
  }
  commands_.emplace(route.ticket, std::move(done));
}

void Exchange::ask(Query query, OnAnswer done) {
  const std::uint64_t ticket = ticket_ += kMaxNetThreads;
  queries_.emplace(ticket, std::move(done));
  // Only the ticket crosses threads, since `done` may own a socket.
  ports_.queries.ask(std::move(query),
                     [this, ticket, post = post_](protocol::Result<Answer> given) {
                       post([this, ticket, answer = std::move(given)]() mutable {
                         if (const auto asked = queries_.extract(ticket)) {
                           asked.mapped()(std::move(answer));
                         }
                       });
                     });
}

void Exchange::settle(const Update& update) {
  for (const Reply& reply : update.replies) {
    if (reply.route.gateway != gateway_) {
      continue;
    }
    if (const auto command = commands_.extract(reply.route.ticket)) {
      command.mapped()(reply);
    }
  }
}

void Exchange::clear() {
  commands_.clear();
  queries_.clear();
}

}  // namespace ballworld::server::net
