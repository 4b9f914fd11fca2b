#include "server/admin/control_socket.hpp"

#include <iomanip>
#include <sstream>

#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>

#include "server/net/listener.hpp"

namespace stackrun::admin {
namespace {

namespace asio = net::asio;
namespace fs = std::filesystem;
using Local = asio::local::stream_protocol;

// Each side writes once and then closes its half. A reply begins with one of these.
constexpr char done_mark = '+';
constexpr char refused_mark = '-';
constexpr int format_version = 1;
constexpr const char* socket_name = "admin.sock";
constexpr std::size_t max_request_bytes = 16 * 1024;
constexpr std::chrono::seconds reply_timeout{15};
/// Longer than the server waits for a stuck loop, and shorter than a container's health check may take.
constexpr std::chrono::seconds health_timeout{4};

std::string encode(const Request& request) {
  std::ostringstream out;
  out << format_version << ' ' << std::quoted(request.command) << ' ' << std::quoted(request.subject) << ' '
      << std::quoted(request.text) << ' ' << request.by_address << ' ' << request.duration_seconds << ' '
      << request.leaderboard_id;
  return out.str();
}

std::string answer(const Context& context, const std::string& encoded) {
  int version = 0;
  Request request;
  std::istringstream in(encoded);
  in >> version >> std::quoted(request.command) >> std::quoted(request.subject) >>
      std::quoted(request.text) >> request.by_address >> request.duration_seconds;
  if (!in.eof()) in >> request.leaderboard_id;  // Release 0.1.0 does not send it.
  try {
    const auto command = std::ranges::find(commands(), request.command, &Command::name);
    if (!in || version != format_version || command == commands().end()) {
      throw std::runtime_error("The server does not know that request; it may be of another version.");
    }
    return done_mark + command->run(context, request);
  } catch (const std::exception& refusal) {
    return refused_mark + std::string(refusal.what());
  }
}

/// A socket's path may be only about 100 bytes long, so a longer one is reached from inside its folder. No
/// other thread may be using a relative path meanwhile.
template <class Use>
void with_endpoint(const fs::path& data_dir, Use use) {
  constexpr std::size_t max_path_bytes = 100;
  const std::string path = (data_dir / socket_name).string();
  if (path.size() <= max_path_bytes) return use(Local::endpoint(path));
  const auto go_back = [](const fs::path* start) {
    std::error_code ignored;
    fs::current_path(*start, ignored);
  };
  const fs::path start = fs::current_path();
  const std::unique_ptr<const fs::path, decltype(go_back)> restore(&start);
  fs::current_path(data_dir);
  use(Local::endpoint(socket_name));
}

Local::acceptor listen_privately(asio::io_context& loop, const fs::path& data_dir) try {
  fs::remove(data_dir / socket_name);
  Local::acceptor acceptor(loop, Local());
  with_endpoint(data_dir, [&](const Local::endpoint& endpoint) { acceptor.bind(endpoint); });
  // Nobody can connect before `listen`.
  fs::permissions(data_dir / socket_name, fs::perms::owner_read | fs::perms::owner_write);
  acceptor.listen();
  return acceptor;
} catch (const boost::system::system_error& error) {
  throw std::runtime_error(error.code().message());  // Newer Boost would add the line of its source.
}

void serve(const Context& context, Local::socket socket) {
  struct Call {
    Local::socket socket;
    std::string bytes;
  };
  const auto call = std::make_shared<Call>(Call{std::move(socket)});
  asio::async_read(call->socket, asio::dynamic_buffer(call->bytes, max_request_bytes),
                   [&context, call](const net::ErrorCode& error, std::size_t /*count*/) {
                     if (error != asio::error::eof) return;
                     call->bytes = answer(context, call->bytes);
                     asio::async_write(call->socket, asio::buffer(call->bytes),
                                       [call](auto... /*result*/) {});
                   });
}

}  // namespace

struct ControlSocket::Parts {
  fs::path file;
  server_net::Listener<Local> listener;
};

ControlSocket::ControlSocket(asio::io_context& loop, const Context& context, const fs::path& data_dir)
    : parts_(new Parts{data_dir / socket_name,
                       {listen_privately(loop, data_dir),
                        [&context](Local::socket socket) { serve(context, std::move(socket)); }}}) {}

ControlSocket::~ControlSocket() {
  std::error_code ignored;
  fs::remove(parts_->file, ignored);
}

std::string send_request(const fs::path& data_dir, const Request& request) {
  asio::io_context loop;
  Local::socket socket(loop);
  const auto unreachable = [&](const std::string& cause) {
    return std::runtime_error("No server answers in the data folder " + data_dir.string() + " (" + cause +
                              "); give the running server's --data-dir, as its user.");
  };
  const auto deadline =
      std::chrono::steady_clock::now() + (request.command == "health" ? health_timeout : reply_timeout);
  try {
    // Connecting waits too, once a server that hangs has a full backlog.
    net::ErrorCode failure = asio::error::timed_out;
    with_endpoint(data_dir, [&](const Local::endpoint& endpoint) {
      socket.async_connect(endpoint, [&](const net::ErrorCode& error) { failure = error; });
    });
    loop.run_until(deadline);
    if (failure) throw boost::system::system_error(failure);
    asio::write(socket, asio::buffer(encode(request)));
    socket.shutdown(Local::socket::shutdown_send);
  } catch (const boost::system::system_error& error) {
    throw unreachable(error.code().message());
  } catch (const std::system_error& error) {
    throw unreachable(error.code().message());
  }
  std::string reply;
  bool whole = false;
  asio::async_read(
      socket, asio::dynamic_buffer(reply),
      [&](const net::ErrorCode& error, std::size_t /*count*/) { whole = error == asio::error::eof; });
  loop.restart();
  loop.run_until(deadline);
  if (!whole || reply.empty()) throw std::runtime_error("The server did not answer the request.");
  if (reply.front() != done_mark) throw std::runtime_error(reply.substr(1));
  return reply.substr(1);
}

}  // namespace stackrun::admin
