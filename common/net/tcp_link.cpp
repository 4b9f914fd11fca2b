#include "common/net/tcp_link.hpp"

#include <array>

namespace stackrun::net {
namespace {

/// Small, so that a slow reader's backlog stays in sight of the room and not in the kernel.
constexpr int send_buffer_bytes = 64 * 1024;
constexpr std::chrono::seconds linger_time{1};

}  // namespace

struct TcpLink::State : std::enable_shared_from_this<State> {
  explicit State(Tcp::socket taken) : socket(std::move(taken)) {}

  void open() {
    ErrorCode error;
    std::ignore = socket.non_blocking(true, error);
    if (!error) std::ignore = socket.set_option(Tcp::no_delay(true), error);
    if (!error) std::ignore = socket.set_option(Tcp::socket::send_buffer_size(send_buffer_bytes), error);
    if (!error) address = unmapped(socket.remote_endpoint(error).address()).to_string();
    if (error) return fail(error);
    readable = writable = true;
  }

  void fail(const ErrorCode& error) {
    readable = writable = false;
    failure = error == asio::error::eof ? "The connection was closed."
                                        : "The connection was lost (" + error.message() + ").";
  }

  void await(Tcp::socket::wait_type what, bool State::*ready) {
    this->*ready = false;
    socket.async_wait(what, [self = shared_from_this(), ready](const ErrorCode& error) {
      if (error == asio::error::operation_aborted) return;
      (*self).*ready = true;
      if (self->bell != nullptr) *self->bell = true;
      // A copy, because the watcher may end or move the link.
      if (const std::function<void()> watcher = self->on_ready) watcher();
    });
  }

  void connect(const Address& target) {
    auto resolver = std::make_shared<Tcp::resolver>(socket.get_executor());
    resolver->async_resolve(
        target.host, std::to_string(target.port),
        [self = shared_from_this(), resolver, target](const ErrorCode& error, const auto& endpoints) {
          if (error) {
            self->failure = "Cannot find a server called \"" + target.host + "\".";
          } else if (!self->abandoned) {
            self->connect(target, endpoints);
          }
        });
  }

  void connect(const Address& target, const Tcp::resolver::results_type& endpoints) {
    asio::async_connect(socket, endpoints,
                        [self = shared_from_this(), target](const ErrorCode& error, const auto& /*reached*/) {
                          if (!error) return self->open();
                          self->failure =
                              "Cannot connect to " + target.text() + " (" + error.message() + ").";
                        });
  }

  /// Closing with unread bytes resets the connection, and the other side would lose our last words.
  void linger() {
    ErrorCode error;
    std::ignore = socket.shutdown(Tcp::socket::shutdown_send, error);
    auto timer = std::make_shared<asio::steady_timer>(socket.get_executor(), linger_time);
    timer->async_wait([self = shared_from_this(), timer](const ErrorCode& /*error*/) { self->close(); });
    discard(timer, 4);
  }

  void discard(const std::shared_ptr<asio::steady_timer>& timer, int reads_left) {
    auto sink = std::make_shared<std::array<char, 4096>>();
    socket.async_read_some(asio::buffer(*sink), [=, self = shared_from_this()](const ErrorCode& error, auto) {
      std::ignore = sink;
      if (error) {
        timer->cancel();
      } else if (reads_left > 0) {
        self->discard(timer, reads_left - 1);
      }
    });
  }

  bool revoked() const { return permit && permit->revoked.load(std::memory_order_relaxed); }

  void close() {
    bell = nullptr;
    on_ready = nullptr;
    ErrorCode error;
    std::ignore = socket.close(error);
    permit.reset();
  }

  Tcp::socket socket;
  std::shared_ptr<Permit> permit;
  std::function<void()> on_ready;
  std::string put_back;
  std::string address;
  std::string failure;
  bool* bell = nullptr;
  bool readable = false;
  bool writable = false;
  bool abandoned = false;
};

TcpLink::TcpLink(Tcp::socket socket) : state_(std::make_shared<State>(std::move(socket))) { state_->open(); }

TcpLink::TcpLink(asio::io_context& loop, const Address& address)
    : state_(std::make_shared<State>(Tcp::socket(loop))) {
  state_->connect(address);
}

TcpLink::~TcpLink() {
  state_->abandoned = true;
  state_->bell = nullptr;
  state_->on_ready = nullptr;
  const bool connected = state_->failure.empty() && !state_->address.empty();
  connected ? state_->linger() : state_->close();
}

std::size_t TcpLink::read(std::span<char> into) {
  if (!may_read()) return 0;
  if (state_->revoked()) {
    state_->fail(asio::error::timed_out);
    return 0;
  }
  if (!state_->put_back.empty()) {
    const std::size_t count = state_->put_back.copy(into.data(), into.size());
    state_->put_back = state_->put_back.substr(count);
    return count;
  }
  ErrorCode error;
  const std::size_t count = state_->socket.read_some(asio::buffer(into.data(), into.size()), error);
  if (error && error != asio::error::would_block) {
    state_->fail(error);
  } else if (count < into.size()) {
    state_->await(Tcp::socket::wait_read, &State::readable);
  }
  if (count > 0 && state_->permit) state_->permit->last_heard.store(steady_now(), std::memory_order_relaxed);
  return count;
}

std::size_t TcpLink::write(std::string_view bytes) {
  if (!state_->writable) return 0;
  ErrorCode error;
  const std::size_t count = state_->socket.write_some(asio::buffer(bytes.data(), bytes.size()), error);
  if (error && error != asio::error::would_block) {
    // Reading reports the failure, after whatever the other side said last.
    state_->writable = false;
  } else if (count < bytes.size()) {
    state_->await(Tcp::socket::wait_write, &State::writable);
  }
  return count;
}

const std::string& TcpLink::failure() const { return state_->failure; }

std::string TcpLink::address() const { return state_->address; }

bool TcpLink::ring_on_news(bool& bell) {
  state_->bell = &bell;
  return true;
}

bool TcpLink::may_read() const { return state_->readable || !state_->put_back.empty() || state_->revoked(); }

bool TcpLink::may_write() const { return state_->writable; }

void TcpLink::watch(std::function<void()> on_ready) { state_->on_ready = std::move(on_ready); }

void TcpLink::put_back(std::string bytes) { state_->put_back = std::move(bytes); }

void TcpLink::set_address(std::string address) { state_->address = std::move(address); }

void TcpLink::hold(std::shared_ptr<Permit> permit) { state_->permit = std::move(permit); }

void TcpLink::abort() {
  state_->fail(asio::error::connection_aborted);
  state_->close();
}

void TcpLink::move_to(asio::io_context& loop) {
  if (state_->socket.get_executor() == asio::any_io_executor(loop.get_executor())) return;
  // A new state, because handlers of the old one may still run on the old thread.
  auto moved = std::make_shared<State>(Tcp::socket(loop));
  moved->permit = std::move(state_->permit);
  ErrorCode error;
  const Tcp protocol = state_->socket.local_endpoint(error).protocol();
  if (!error) std::ignore = moved->socket.assign(protocol, state_->socket.release(error), error);
  error ? moved->fail(error) : moved->open();
  moved->address = state_->address;
  moved->bell = state_->bell;
  if (moved->bell != nullptr) *moved->bell = true;
  moved->put_back = std::move(state_->put_back);
  state_->close();
  state_ = std::move(moved);
}

}  // namespace stackrun::net
