#include "server/net/transport/http_connection.hpp"

#include <boost/asio/write.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/chunk_encode.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include <array>
#include <optional>
#include <sstream>
#include <utility>

#include "server/net/transport/websocket.hpp"

namespace ballworld::server::net {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;
using protocol::ErrorCode;

constexpr std::size_t kDiscardChunkBytes = 4096;

class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Admitted connection, const IpAddress& peer, Services& services)
      : connection_(std::move(connection)),
        timer_(connection_.socket.get_executor()),
        peer_(peer),
        services_(services) {}
  HttpConnection(const HttpConnection&) = delete;
  HttpConnection& operator=(const HttpConnection&) = delete;
  ~HttpConnection() {
    set_in_progress(false);
    services_.unread.remove(unread_ticket_);
  }

  void read_header(Duration patience) {
    parser_.emplace();
    parser_->header_limit(kMaxHeaderBytes);
    parser_->body_limit(protocol::kMaxHostMessageBytes);
    enter(Step::reading, patience);
    http::async_read_header(socket(), input_, *parser_, then(&HttpConnection::on_header));
  }

 private:
  enum class Step : std::uint8_t { reading, answering, writing };
  using Next = void (HttpConnection::*)();

  Socket& socket() { return connection_.socket; }

  /// A completion handler that calls `next` if all went well. One type serves every operation,
  /// which keeps Beast's templates from being compiled again for each.
  struct Then {
    std::shared_ptr<HttpConnection> self;
    Next next;
    void operator()(SystemError error, std::size_t /*size*/) const {
      error ? self->on_failure(error) : (self.get()->*next)();
    }
  };
  Then then(Next next) { return {shared_from_this(), next}; }

  void enter(Step step, Duration patience) {
    step_ = step;
    timer_.expires_after(patience);
    timer_.async_wait([weak = weak_from_this()](SystemError /*cancelled*/) {
      if (const auto self = weak.lock(); self && self->timer_.expiry() <= Clock::now()) {
        self->on_deadline();
      }
    });
  }

  void on_deadline() {
    SystemError ignored;
    if (step_ == Step::answering) {
      refuse({ErrorCode::unavailable,
              "the world did not answer in time; a command may still run, so repeat it only with "
              "its id"});
    } else if (step_ == Step::reading && (parser_->got_some() || input_.size() > 0)) {
      std::ignore = socket().cancel(ignored);
      refuse({ErrorCode::timeout, "the request did not arrive in time"});
    } else if (in_progress_) {
      cut_off();
    } else {
      std::ignore = socket().close(ignored);
    }
  }

  void on_failure(SystemError error) {
    if (step_ != Step::reading || error == http::error::end_of_stream ||
        error.category() != make_error_code(http::error::bad_method).category()) {
      return;
    }
    if (error == http::error::body_limit) {
      refuse_size();
    } else if (error == http::error::header_limit) {
      refuse({ErrorCode::too_large, "a request's headers may have at most " +
                                        std::to_string(kMaxHeaderBytes) + " bytes"});
    } else {
      refuse({ErrorCode::bad_request, "the request is not HTTP: " + error.message()});
    }
  }

  Request describe() {
    const WireRequest& wire = parser_->get();
    Request request{std::string(wire.method_string()), std::string(wire.target())};
    request.header = [&wire](std::string_view name) {
      const auto [first, last] = wire.equal_range(name);
      std::string_view value;
      std::for_each(first, last, [&](const auto& field) { value = field.value(); });
      return value;
    };
    const Site& site = services_.room.commons().site;
    request.address = site.client_of(peer_, request.header("X-Forwarded-For")).client_key();
    if (SystemError ignored; peer_.is_loopback()) {
      request.loopback_port = socket().local_endpoint(ignored).port();
    }
    return request;
  }

  void on_header() {
    if (step_ != Step::reading) {
      return;
    }
    const Request request = describe();
    if (beast::websocket::is_upgrade(parser_->get()) &&
        request.target.substr(0, request.target.find('?')) == "/ws") {
      if (const auto error = services_.room.commons().site.check_caller(request)) {
        refuse(*error);
      } else {
        serve_websocket(std::move(connection_), parser_->get(), request.address, services_.room);
      }
    } else if (parser_->is_done()) {
      on_request();
    } else if (parser_->chunked() || parser_->content_length() > protocol::kMaxGuestMessageBytes) {
      // Only the host may fill memory with a large body.
      enter(Step::answering, kRequestDeadline);
      services_.room.exchange().ask(
          {QueryKind::authorize, request.bearer_token(), request.address},
          [self = shared_from_this()](const auto& host) { self->on_authorized(host); });
    } else {
      read_body(false);
    }
  }

  void on_authorized(const protocol::Result<Answer>& host) {
    if (step_ != Step::answering) {
      return;
    }
    if (!host && host.error().code != ErrorCode::unauthorized) {
      refuse(host.error());
    } else if (!host && !parser_->chunked()) {
      refuse_size();
    } else {
      read_body(static_cast<bool>(host));
    }
  }

  void read_body(bool from_host) {
    enter(Step::reading, from_host ? kHostTransferDeadline : kRequestDeadline);
    parser_->body_limit(from_host ? protocol::kMaxHostMessageBytes
                                  : protocol::kMaxGuestMessageBytes);
    const bool expects = beast::iequals(parser_->get()[http::field::expect], "100-continue");
    write(expects ? "HTTP/1.1 100 Continue\r\n\r\n" : "", {}, &HttpConnection::on_invited);
  }

  void on_invited() {
    http::async_read(socket(), input_, *parser_, then(&HttpConnection::on_request));
  }

  void on_request() {
    if (step_ == Step::writing) {
      return;
    }
    Request request = describe();
    request.body = std::move(parser_->get().body());
    enter(Step::answering, kRequestDeadline);
    set_in_progress(true);
    services_.routes.handle(std::move(request), [self = shared_from_this()](Response response) {
      if (self->step_ == Step::answering) {
        self->send(std::move(response), self->parser_->keep_alive());
      }
    });
  }

  void refuse(const protocol::Error& error) { send(services_.routes.refusal(error), false); }

  void refuse_size() {
    refuse({ErrorCode::too_large,
            "a body may have at most " + std::to_string(protocol::kMaxGuestMessageBytes) +
                " bytes, or the host's " + std::to_string(protocol::kMaxHostMessageBytes)});
  }

  void send(Response response, bool keep_alive) {
    const WireRequest& request = parser_->get();
    http::response<http::empty_body> head;
    head.result(response.status);
    head.version(request.version());
    for (const auto& [name, value] : response.headers) {
      head.insert(name, value);
    }
    head.set("X-Content-Type-Options", "nosniff");
    chunked_ = response.more && request.version() > 10;
    if (chunked_) {
      head.chunked(true);
      response.body = as_chunk(response.body);
    } else if (!response.more && response.status != 204 && response.status != 304) {
      head.content_length(response.body.size() + response.embedded_body.size());
    }
    keep_alive_ = keep_alive && (chunked_ || !response.more) && !services_.room.closed();
    head.keep_alive(keep_alive_);
    if (request.method() == http::verb::head) {
      response = {};
    }
    more_ = std::move(response.more);

    std::ostringstream text;
    text << head.base() << response.body;
    enter(Step::writing, kHostTransferDeadline);
    write_response(std::move(text).str(), response.embedded_body);
  }

  void write_response(std::string bytes, std::string_view embedded = {}) {
    unread_ticket_ = services_.unread.add(bytes.size(), [this] { cut_off(); });
    write(std::move(bytes), embedded, &HttpConnection::on_written);
  }

  /// A reset, so that no client or proxy takes half a file for the whole.
  void cut_off() {
    SystemError ignored;
    std::ignore = socket().set_option(Socket::linger(true, 0), ignored);
    std::ignore = socket().close(ignored);
  }

  static std::string as_chunk(const std::string& bytes) {
    return bytes.empty() ? "" : beast::buffers_to_string(http::make_chunk(asio::buffer(bytes)));
  }

  void write(std::string bytes, std::string_view embedded, Next next) {
    output_ = std::move(bytes);
    const std::array<asio::const_buffer, 2> buffers{asio::buffer(output_), asio::buffer(embedded)};
    asio::async_write(socket(), buffers, then(next));
  }

  void on_written() {
    std::string().swap(output_);
    services_.unread.remove(unread_ticket_);
    if (more_) {
      enter(Step::writing, kHostTransferDeadline);
      more_([self = shared_from_this()](auto piece) { self->on_piece(std::move(piece)); });
      return;
    }
    set_in_progress(false);
    if (keep_alive_) {
      read_header(kKeepAliveDeadline);
      return;
    }
    SystemError ignored;
    std::ignore = socket().shutdown(Socket::shutdown_send, ignored);
    enter(Step::writing, kCloseDeadline);
    discard_input();
  }

  void on_piece(std::optional<Piece> piece) {
    if (!piece) {
      cut_off();
      return;
    }
    std::string bytes = chunked_ ? as_chunk(piece->bytes) : std::move(piece->bytes);
    if (piece->last) {
      more_ = nullptr;
      bytes += chunked_ ? beast::buffers_to_string(http::make_chunk_last()) : "";
    }
    write_response(std::move(bytes));
  }

  /// Closing with unread input would reset the connection, and lose a refusal on its way.
  void discard_input() {
    input_.clear();
    socket().async_read_some(input_.prepare(kDiscardChunkBytes),
                             then(&HttpConnection::discard_input));
  }

  void set_in_progress(bool in_progress) {
    if (std::exchange(in_progress_, in_progress) != in_progress) {
      in_progress ? ++services_.requests_in_progress : --services_.requests_in_progress;
    }
  }

  Admitted connection_;
  Timer timer_;
  IpAddress peer_;
  Services& services_;
  Step step_ = Step::reading;
  bool in_progress_ = false;
  bool keep_alive_ = false;
  bool chunked_ = false;
  beast::flat_buffer input_{2 * kMaxHeaderBytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  std::string output_;
  std::uint64_t unread_ticket_ = 0;
  decltype(Response::more) more_;
};

}  // namespace

void serve_http(Admitted connection, const IpAddress& peer, Services& services) {
  std::make_shared<HttpConnection>(std::move(connection), peer, services)
      ->read_header(kRequestDeadline);
}

}  // namespace ballworld::server::net
