#include "server/net/http/routes.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "protocol/text.hpp"
#include "server/net/http/pages.hpp"

namespace ballworld::server::net {
namespace {

using protocol::ErrorCode;

struct QueryRoute {
  std::string_view method;
  std::string_view path;
  QueryKind kind;
};

constexpr std::array kQueryRoutes{
    QueryRoute{"GET", "/api/state", QueryKind::state},
    QueryRoute{"GET", "/api/results", QueryKind::results},
    QueryRoute{"GET", "/api/results.csv", QueryKind::results_csv},
    QueryRoute{"GET", "/api/players", QueryKind::players},
    QueryRoute{"POST", "/api/players", QueryKind::new_player},
    QueryRoute{"GET", "/api/rounds", QueryKind::rounds},
    QueryRoute{"GET", "/api/raffles", QueryKind::raffles},
    QueryRoute{"GET", "/api/raffles/ID", QueryKind::raffle_record},
    QueryRoute{"GET", "/api/raffles/ID/codes", QueryKind::raffle_codes},
    QueryRoute{"GET", "/api/odds", QueryKind::odds},
    QueryRoute{"GET", "/api/scenes", QueryKind::scenes},
    QueryRoute{"POST", "/api/scenes/check", QueryKind::check_scene},
    QueryRoute{"GET", "/api/stats", QueryKind::authorize},
};

Response live_response(std::string body, std::string type = "application/json") {
  return {.headers = {{"Content-Type", std::move(type)}, {"Cache-Control", "no-store"}},
          .body = std::move(body)};
}

Response error_response(ErrorCode code, std::string body) {
  Response response = live_response(std::move(body));
  response.status = protocol::http_status(code);
  if (response.status == 401) {
    response.headers.emplace_back("WWW-Authenticate", "Bearer");
  } else if (response.status == 429 || response.status == 503) {
    response.headers.emplace_back("Retry-After", "1");
  }
  return response;
}

/// Moves a raffle's number from the path to the parameters.
void extract_raffle_id(Target& target) {
  constexpr std::string_view kFolder = "/api/raffles/";
  if (target.path.starts_with(kFolder)) {
    const std::size_t length = target.path.find('/', kFolder.size()) - kFolder.size();
    target.parameters["id"] = target.path.substr(kFolder.size(), length);
    target.path.replace(kFolder.size(), length, "ID");
  }
}

Response preflight_response() {
  return {.status = 204,
          .headers = {{"Access-Control-Allow-Methods", "GET, POST"},
                      {"Access-Control-Allow-Headers", "Authorization, Content-Type"},
                      {"Access-Control-Max-Age", "600"}}};
}

}  // namespace

Response Routes::refusal(const protocol::Error& error) {
  return error_response(error.code, commons_.metrics.refuse(error));
}

Response Routes::wrong_method(const std::string& allowed) {
  Response response = refusal({ErrorCode::bad_request, "this route takes " + allowed});
  response.status = 405;
  response.headers.emplace_back("Allow", allowed);
  return response;
}

void Routes::handle(Request request, Respond respond) {
  // Only the API reads its query. A shared link gains all sorts, and browsers escape few of them.
  const std::string_view asked = request.target;
  auto target = parse_target(asked.starts_with("/api/") ? asked : asked.substr(0, asked.find('?')));
  if (!target) {
    respond(refusal({ErrorCode::bad_request, "the request's URL is malformed"}));
    return;
  }
  if (const auto error = commons_.site.check_caller(request)) {
    respond(refusal(*error));
    return;
  }
  if (const std::string origin(request.header("Origin"));
      !origin.empty() && commons_.site.allows(origin)) {
    respond = [origin, plain = std::move(respond)](Response response) {
      response.headers.emplace_back("Access-Control-Allow-Origin", origin);
      response.headers.emplace_back("Vary", "Origin");
      plain(std::move(response));
    };
  }
  if (request.method == "HEAD") {
    request.method = "GET";
  }

  if (request.method == "OPTIONS") {
    respond(preflight_response());
  } else if (target->path.starts_with("/api/")) {
    handle_api(request, std::move(*target), respond);
  } else if (request.method != "GET") {
    respond(wrong_method("GET"));
  } else if (target->path == "/healthz") {
    respond(commons_.metrics.healthy(Clock::now())
                ? live_response("ok\n", "text/plain")
                : refusal({ErrorCode::unavailable, "the world is not advancing"}));
  } else if (target->path == "/metrics") {
    respond(live_response(commons_.metrics.prometheus_text(commons_.attendance.viewers()),
                          "text/plain; version=0.0.4"));
  } else if (target->path == "/ws") {
    respond(refusal({ErrorCode::bad_request,
                     "this route takes a WebSocket; a proxy must pass the Upgrade header on"}));
  } else if (auto page = serve_page(target->path, request, commons_.site)) {
    respond(std::move(*page));
  } else {
    respond(refusal({ErrorCode::not_found, "there is no such page"}));
  }
}

void Routes::handle_api(const Request& request, Target target, const Respond& respond) {
  if (target.path == "/api/commands") {
    request.method == "POST" ? run_command(request, respond) : respond(wrong_method("POST"));
    return;
  }
  if (target.path == "/api/join") {
    respond(request.method == "GET" ? live_response(commons_.site.join_link(request))
                                    : wrong_method("GET"));
    return;
  }
  extract_raffle_id(target);
  const QueryRoute* route = nullptr;
  std::vector<std::string_view> methods;
  for (const QueryRoute& each : kQueryRoutes) {
    if (each.path == target.path) {
      methods.push_back(each.method);
      route = each.method == request.method ? &each : route;
    }
  }
  if (route == nullptr) {
    respond(methods.empty() ? refusal({ErrorCode::not_found, "there is no such route"})
                            : wrong_method(protocol::comma_list(methods)));
    return;
  }

  Query query{route->kind, request.bearer_token(), request.address, std::move(target.parameters),
              request.body};
  if (route->kind == QueryKind::results_csv) {
    stream_results(std::move(query), respond);
    return;
  }
  exchange_.ask(std::move(query), [this, route, respond](protocol::Result<Answer> answer) {
    if (!answer) {
      respond(refusal(answer.error()));
    } else if (route->kind == QueryKind::authorize) {
      respond(live_response(commons_.metrics.stats_json(commons_.attendance.viewers())));
    } else {
      respond(live_response(std::move(answer->body)));
    }
  });
}

void Routes::run_command(const Request& request, const Respond& respond) {
  protocol::ClientMessage message = protocol::parse_client_message(request.body);
  if (!message.action) {
    const protocol::Error& error = message.action.error();
    respond(error_response(error.code, commons_.metrics.refuse(error, message.id)));
    return;
  }
  auto on_reply = [this, respond](const Reply& reply) {
    if (reply.refusal) {
      commons_.metrics.note_refusal(*reply.refusal);
    }
    respond(reply.refusal ? error_response(*reply.refusal, reply.text) : live_response(reply.text));
  };
  exchange_.submit(
      {{}, request.bearer_token(), {}, request.address, std::move(message), request.body},
      std::move(on_reply));
}

void Routes::stream_results(Query query, const Respond& respond) {
  const auto cursor = std::make_shared<Query>(std::move(query));
  const auto take = [cursor](Answer& answer) {
    cursor->parameters["after"] = std::to_string(answer.next.value_or(0));
    cursor->parameters["continued"] = "1";
    return Piece{std::move(answer.body), !answer.next};
  };
  const auto more = [this, cursor, take](const std::function<void(std::optional<Piece>)>& give) {
    exchange_.ask(*cursor, [take, give](protocol::Result<Answer> answer) {
      give(answer ? std::optional(take(*answer)) : std::nullopt);
    });
  };
  exchange_.ask(*cursor, [this, respond, take, more](protocol::Result<Answer> answer) {
    if (!answer) {
      respond(refusal(answer.error()));
      return;
    }
    Piece first = take(*answer);
    Response response = live_response(std::move(first.bytes), "text/csv; charset=utf-8");
    response.headers.emplace_back("Content-Disposition", R"(attachment; filename="results.csv")");
    if (!first.last) {
      response.more = more;
    }
    respond(std::move(response));
  });
}

}  // namespace ballworld::server::net
