#include "common/net/sockets/tcp_link.hpp"

#include <array>

namespace stackrun::net {
namespace {

/// Small, so that the room sees backpressure from a slow reader before the kernel has buffered much.
constexpr int send_buffer_bytes = 64 * 1024;
constexpr std::chrono::seconds linger_time{1};
constexpr std::size_t max_discarded_bytes = 20 * 1024;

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

  void notify_ready() const {
    if (ready_flag != nullptr) ready_flag->set();
    // A copy, because the callback may destroy or move the link.
    if (const std::function<void()> callback = on_ready) callback();
  }

  /// An asynchronous read costs the kernel less than a wait for readiness, which Asio registers anew each
  /// time.
  void start_read() {
    readable = false;
    read_pending = true;
    socket.async_read_some(
        asio::buffer(chunk),
        [self = shared_from_this()](ErrorCode error, std::size_t count) { self->finish_read(error, count); });
  }

  void finish_read(const ErrorCode& error, std::size_t count) {
    read_pending = false;
    if (linger_timer) return discard(error, count);
    read_buffer.append(chunk.data(), count);
    if (error != asio::error::operation_aborted) read_error = error;
    if (after_read) return std::exchange(after_read, nullptr)();
    if (!socket.is_open() || !failure.empty()) return;
    // Once the buffer holds a chunk, the rest stays in the kernel until the owner reads.
    readable = error || read_buffer.size() >= chunk.size();
    if (!readable) start_read();
    notify_ready();
  }

  std::size_t read(std::span<char> into) {
    if (!read_buffer.empty()) {
      const std::size_t count = read_buffer.copy(into.data(), into.size());
      read_buffer.erase(0, count);
      return count;
    }
    ErrorCode error = read_error;
    const std::size_t count = error ? 0 : socket.read_some(asio::buffer(into.data(), into.size()), error);
    if (error && error != asio::error::would_block) {
      fail(error);
    } else if (count < into.size()) {
      start_read();
    }
    return count;
  }

  void await_writable() {
    writable = false;
    socket.async_wait(Tcp::socket::wait_write, [self = shared_from_this()](const ErrorCode& error) {
      if (error == asio::error::operation_aborted) return;
      self->writable = true;
      self->notify_ready();
    });
  }

  void connect(const Address& target) {
    auto resolver = std::make_shared<Tcp::resolver>(socket.get_executor());
    resolver->async_resolve(
        target.host, std::to_string(target.port),
        [self = shared_from_this(), resolver, target](const ErrorCode& error, const auto& endpoints) {
          if (error) {
            self->failure = "Cannot find a server called \"" + target.host + "\".";
          } else if (!self->link_destroyed) {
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

  /// Closing with unread bytes resets the connection, and the other side would lose what was written last.
  void linger() {
    ErrorCode error;
    std::ignore = socket.shutdown(Tcp::socket::shutdown_send, error);
    linger_timer = std::make_unique<asio::steady_timer>(socket.get_executor(), linger_time);
    linger_timer->async_wait([self = shared_from_this()](const ErrorCode& /*error*/) { self->close(); });
    if (!read_pending) discard(read_error, 0);
  }

  void discard(const ErrorCode& error, std::size_t count) {
    discarded_bytes += count;
    if (error) {
      linger_timer->cancel();
    } else if (discarded_bytes < max_discarded_bytes) {
      start_read();
    }
  }

  /// Gives the state of the same connection on another loop. This one's handlers may still run on this
  /// thread.
  std::shared_ptr<State> transfer_to(asio::io_context& loop) {
    auto moved = std::make_shared<State>(Tcp::socket(loop));
    ErrorCode error;
    const Tcp protocol = socket.local_endpoint(error).protocol();
    if (!error) std::ignore = moved->socket.assign(protocol, socket.release(error), error);
    error ? moved->fail(error) : moved->open();
    moved->slot = std::move(slot);
    moved->address = std::move(address);
    moved->read_buffer = std::move(read_buffer);
    moved->read_error = read_error;
    moved->ready_flag = ready_flag;
    notify_ready();
    close();
    return moved;
  }

  bool evicted() const { return slot && slot->evicted.load(std::memory_order_relaxed); }

  void close() {
    ready_flag = nullptr;
    on_ready = nullptr;
    ErrorCode error;
    std::ignore = socket.close(error);
    slot.reset();
  }

  Tcp::socket socket;
  bool readable = false;      ///< The socket may hold bytes, and no read is pending.
  bool read_pending = false;  ///< An asynchronous read is under way, and owns `chunk`.
  bool writable = false;
  bool link_destroyed = false;
  ReadyFlag* ready_flag = nullptr;
  std::shared_ptr<ConnectionSlot> slot;
  std::string read_buffer;
  ErrorCode read_error;  ///< Reported once `read_buffer` is empty.
  std::string failure;
  std::function<void()> on_ready;
  std::function<void()> after_read;
  std::unique_ptr<asio::steady_timer> linger_timer;
  std::array<char, 512> chunk{};
  std::size_t discarded_bytes = 0;
  std::string address;
};

TcpLink::TcpLink(Tcp::socket socket) : state_(std::make_shared<State>(std::move(socket))) { state_->open(); }

TcpLink::TcpLink(asio::io_context& loop, const Address& address)
    : state_(std::make_shared<State>(Tcp::socket(loop))) {
  state_->connect(address);
}

TcpLink::~TcpLink() {
  state_->link_destroyed = true;
  state_->ready_flag = nullptr;
  state_->on_ready = nullptr;
  const bool connected = state_->failure.empty() && !state_->address.empty();
  connected ? state_->linger() : state_->close();
}

std::size_t TcpLink::read(std::span<char> into) {
  if (!may_read()) return 0;
  if (state_->evicted()) {
    state_->fail(asio::error::timed_out);
    return 0;
  }
  const std::size_t count = state_->read(into);
  if (count > 0 && state_->slot) state_->slot->last_received.store(steady_now(), std::memory_order_relaxed);
  return count;
}

std::size_t TcpLink::write(std::string_view bytes) {
  if (!state_->writable) return 0;
  ErrorCode error;
  const std::size_t count = state_->socket.write_some(asio::buffer(bytes.data(), bytes.size()), error);
  if (error && error != asio::error::would_block) {
    // Reading reports the failure, after whatever the other side sent last.
    state_->writable = false;
  } else if (count < bytes.size()) {
    state_->await_writable();
  }
  return count;
}

const std::string& TcpLink::failure() const { return state_->failure; }

std::string TcpLink::address() const { return state_->address; }

bool TcpLink::set_when_ready(ReadyFlag& ready_flag) {
  state_->ready_flag = &ready_flag;
  return true;
}

bool TcpLink::may_read() const {
  return state_->readable || !state_->read_buffer.empty() || state_->evicted();
}

bool TcpLink::may_write() const { return state_->writable; }

void TcpLink::set_ready_callback(std::function<void()> on_ready) { state_->on_ready = std::move(on_ready); }

void TcpLink::put_back(std::string_view bytes) { state_->read_buffer.insert(0, bytes); }

void TcpLink::set_address(std::string address) { state_->address = std::move(address); }

void TcpLink::set_slot(std::shared_ptr<ConnectionSlot> slot) { state_->slot = std::move(slot); }

void TcpLink::abort() {
  state_->fail(asio::error::connection_aborted);
  state_->close();
}

void TcpLink::move_to(asio::io_context& loop, std::function<void()> then) {
  const asio::any_io_executor here = state_->socket.get_executor();
  if (here == asio::any_io_executor(loop.get_executor())) return asio::post(loop, std::move(then));
  auto move = [this, &loop, then = std::move(then)]() mutable {
    state_ = state_->transfer_to(loop);
    asio::post(loop, std::move(then));
  };
  // Always later, so that the caller has let go of the link before another thread has it.
  if (!state_->read_pending) return asio::post(here, std::move(move));
  // The pending read may have taken bytes already, and they must move with the link.
  state_->after_read = std::move(move);
  ErrorCode error;
  std::ignore = state_->socket.cancel(error);
}

}  // namespace stackrun::net
