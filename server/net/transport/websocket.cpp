#include "server/net/transport/websocket.hpp"

#include <boost/asio/post.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/websocket/stream.hpp>

#include <algorithm>
#include <array>
#include <utility>

#include "server/net/session/viewer.hpp"

namespace ballworld::server::net {
namespace {

namespace beast = boost::beast;

/// Beast does the handshake and parses what comes in. What goes out takes the viewer's outbox,
/// since Beast's write path costs a quarter as much again as the kernel's.
class WebSocket final : public Viewer {
 public:
  WebSocket(Admitted connection, std::string address, Room& room)
      : Viewer(room, connection.socket.native_handle(), std::move(address)),
        socket_(std::move(connection.socket)),
        socket_place_(std::move(connection.place)),
        pause_(socket_.get_executor()),
        stream_(Layer{this}) {}

  void accept(const WireRequest& upgrade) {
    stream_.read_message_max(kMaxDiscardedMessageBytes);
    stream_.set_option(beast::websocket::stream_base::decorator(
        [](beast::websocket::response_type& response) { response.set("Server", "ballworld"); }));
    stream_.control_callback([this](beast::websocket::frame_type kind, beast::string_view payload) {
      charge(kBytesChargedPerMessage);
      if (kind == beast::websocket::frame_type::pong) {
        on_pong({payload.data(), payload.size()});
      }
    });
    SystemError error;
    stream_.accept(upgrade, error);
    if (error) {
      end_input();
      return;
    }
    open();
    read();
  }

 private:
  /// The stream beneath Beast's. It takes each write whole and at once, so that Beast's frames and
  /// the viewer's never interleave.
  struct Layer {
    using executor_type = Executor;
    WebSocket* owner;

    [[nodiscard]] Executor get_executor() const { return owner->socket_.get_executor(); }

    template <typename Buffers>
    std::size_t write_some(const Buffers& buffers, SystemError& error) {
      const std::string bytes = beast::buffers_to_string(buffers);
      owner->send_raw(bytes);
      error = {};
      return bytes.size();
    }
    template <typename Buffers, typename Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
      SystemError error;
      const std::size_t size = write_some(buffers, error);
      asio::post(get_executor(), beast::bind_handler(std::forward<Handler>(handler), error, size));
    }
    template <typename Buffers, typename Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
      owner->read_socket(*asio::buffer_sequence_begin(buffers), std::forward<Handler>(handler));
    }

    // Beast's type checks ask for these, and the handshake calls none of them.
    std::size_t write_some(const auto& buffers);
    std::size_t read_some(const auto& buffers);
    std::size_t read_some(const auto& buffers, SystemError& error);

    // `end_input` does the teardown, whatever ended the session.
    template <typename Handler>
    friend void async_teardown(beast::role_type /*role*/, Layer& layer, Handler&& handler) {
      asio::post(layer.get_executor(),
                 beast::bind_handler(std::forward<Handler>(handler), SystemError()));
    }
    friend void beast_close_socket(Layer& layer) { layer.owner->drop(); }
  };

  std::shared_ptr<WebSocket> self() {
    return std::static_pointer_cast<WebSocket>(shared_from_this());
  }

  /// A guest who sends too fast is read more slowly, so that TCP holds it back and nothing is lost.
  void charge(std::size_t bytes) {
    if (!is_host()) {
      const Duration cost = Duration(seconds(1)) * static_cast<Duration::rep>(bytes) /
                            static_cast<Duration::rep>(kReadBytesPerSecond);
      paid_until_ = std::max(paid_until_, Clock::now()) + cost;
    }
  }

  template <typename Handler>
  void read_socket(asio::mutable_buffer buffer, Handler handler) {
    auto start = [this, buffer, done = std::move(handler)](SystemError /*cut_short*/) mutable {
      socket_.async_read_some(
          buffer, [this, read = std::move(done)](SystemError error, std::size_t size) mutable {
            charge(size);
            read(error, size);
          });
    };
    if (paid_until_ - kReadBurst <= Clock::now()) {
      start({});
      return;
    }
    pause_.expires_at(paid_until_ - kReadBurst);
    pause_.async_wait(std::move(start));
  }

  void read() {
    const Time ready = awaiting_welcome() ? Time::max() : rebuffed_until();
    if (ready > Clock::now()) {
      pause_.expires_at(ready);
      pause_.async_wait([held = self()](SystemError /*resumed*/) { held->read(); });
      return;
    }
    stream_.async_read_some(asio::buffer(chunk_),
                            beast::bind_front_handler(&WebSocket::on_read, self()));
  }

  void on_read(SystemError error, std::size_t size) {
    if (error) {
      end_input();
      return;
    }
    if (!discarding_) {
      message_.append(chunk_.data(), size);
      if (message_.size() > max_message_bytes()) {
        discarding_ = true;
        on_oversized_message();
      }
    }
    if (stream_.is_message_done()) {
      charge(kBytesChargedPerMessage);
      std::string message = std::exchange(message_, {});
      if (!std::exchange(discarding_, false)) {
        on_message(std::move(message), stream_.got_text());
      }
    }
    read();
  }

  /// Reads on until the client closes too: closing with unread input would reset the connection,
  /// and the client might never see why.
  void end_input() {
    begin_closing();
    read_socket(asio::buffer(chunk_), [held = self()](SystemError error, std::size_t /*size*/) {
      error ? held->drop() : held->end_input();
    });
  }

  void await_writable() override {
    socket_.async_wait(Socket::wait_write, [held = self()](SystemError error) {
      error ? held->drop() : held->on_writable();
    });
  }

  void resume_reading() override { pause_.cancel(); }

  void finish_writing() override {
    SystemError ignored;
    std::ignore = socket_.shutdown(Socket::shutdown_send, ignored);
  }

  void close_socket() override {
    SystemError ignored;
    std::ignore = socket_.close(ignored);
    paid_until_ = {};
    pause_.cancel();
  }

  Socket socket_;
  Quota::Place socket_place_;
  Timer pause_;
  Time paid_until_;
  bool discarding_ = false;
  std::string message_;
  std::array<char, 1024> chunk_;
  beast::websocket::stream<Layer, false> stream_;
};

}  // namespace

void serve_websocket(Admitted connection, const WireRequest& upgrade, std::string address,
                     Room& room) {
  std::make_shared<WebSocket>(std::move(connection), std::move(address), room)->accept(upgrade);
}

}  // namespace ballworld::server::net
