// A lower bound on any server's cost: sockets that carry packets at given rates, with no game and no library.
//   bench_bare PLAYERS DOWN_PACKETS_PER_SECOND DOWN_BYTES_PER_PACKET UP_PACKETS_PER_SECOND SECONDS
// The process is the server, on core 0, and forks its players onto core 1. It prints its own CPU time.
#include <array>
#include <chrono>
#include <cmath>
#include <ctime>
#include <iostream>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sched.h>
#include <sys/epoll.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

constexpr int up_packet_bytes = 16;

int checked(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

void pin_to(int core) {
  cpu_set_t cores{};
  CPU_SET(core, &cores);
  checked(sched_setaffinity(0, sizeof cores, &cores));
}

/// Wakes so often a second, reads what has come, and sends its share of packets.
void exchange(const std::vector<int>& sockets, int wakes, double packets_per_second, int bytes, int seconds) {
  const int poller = checked(epoll_create1(0));
  for (const int socket : sockets) {
    epoll_event event{.events = EPOLLIN | EPOLLET, .data = {.fd = socket}};
    checked(epoll_ctl(poller, EPOLL_CTL_ADD, socket, &event));
  }
  std::vector<epoll_event> ready(sockets.size());
  std::array<char, 16384> buffer{};
  const auto start = std::chrono::steady_clock::now();
  std::size_t sent = 0;
  for (int wake = 1; wake <= wakes * seconds; ++wake) {
    std::this_thread::sleep_until(start + std::chrono::microseconds(std::chrono::seconds(wake)) / wakes);
    const int count = checked(epoll_wait(poller, ready.data(), static_cast<int>(ready.size()), 0));
    for (int index = 0; index < count; ++index)
      recv(ready[index].data.fd, buffer.data(), buffer.size(), MSG_DONTWAIT);
    const double due = packets_per_second * static_cast<double>(sockets.size()) * wake / wakes;
    for (; static_cast<double>(sent) < due; ++sent) {
      send(sockets[sent % sockets.size()], buffer.data(), bytes, MSG_DONTWAIT | MSG_NOSIGNAL);
    }
  }
}

void connect_pairs(int count, std::vector<int>& servers, std::vector<int>& players) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* const any_address = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  const int listener = checked(socket(AF_INET, SOCK_STREAM, 0));
  checked(bind(listener, any_address, size));
  checked(listen(listener, 1));
  checked(getsockname(listener, any_address, &size));
  for (int pair = 0; pair < count; ++pair) {
    checked(connect(players.emplace_back(checked(socket(AF_INET, SOCK_STREAM, 0))), any_address, size));
    servers.push_back(checked(accept(listener, nullptr, nullptr)));
    for (const int on = 1; const int end : {servers.back(), players.back()}) {
      checked(setsockopt(end, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on));
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const int count = std::stoi(arguments.at(0));
  const int seconds = std::stoi(arguments.at(4));
  std::vector<int> servers;
  std::vector<int> players;
  connect_pairs(count, servers, players);
  if (checked(fork()) == 0) {
    pin_to(1);
    exchange(players, 480, std::stod(arguments.at(3)), up_packet_bytes, seconds);
    return 0;
  }
  pin_to(0);
  const std::clock_t before = std::clock();
  exchange(servers, 60, std::stod(arguments.at(1)), std::stoi(arguments.at(2)), seconds);
  const double cpu_us = static_cast<double>(std::clock() - before) * 1e6 / CLOCKS_PER_SEC;
  wait(nullptr);
  std::cout << R"({"cpu_us_per_player_second": )" << std::lround(cpu_us / count / seconds) << "}\n";
}
