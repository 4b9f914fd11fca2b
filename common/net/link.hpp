// One end of an ordered stream of bytes: a socket, a pipe in memory or a simulated network.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace stackrun::net {

/// Tells a link's owner that the link may be readable or writable. The owner clears it.
struct ReadyFlag {
  bool is_set = true;
  ReadyFlag* parent = nullptr;  ///< Is set whenever this one is.

  void set() {
    for (ReadyFlag* ready_flag = this; ready_flag != nullptr; ready_flag = ready_flag->parent)
      ready_flag->is_set = true;
  }
};

/// Nothing here blocks or calls back. Destroying a link closes it, after what it has taken is delivered.
class Link {
 public:
  virtual ~Link() = default;

  /// Gives the count of bytes read. With nothing waiting it gives 0 without a system call.
  virtual std::size_t read(std::span<char> into) = 0;
  /// Gives the count of bytes taken, which may be fewer than offered. The next call must begin with the rest.
  virtual std::size_t write(std::string_view bytes) = 0;
  /// Empty while the link is open or opening; afterwards, one sentence on why it ended.
  virtual const std::string& failure() const = 0;
  /// Who is at the other end, without the port.
  virtual std::string address() const = 0;
  /// The fingerprint of the key that the other end has proved to hold, or nothing for a guest.
  virtual std::string identity() const { return {}; }
  /// Asks the link to set `ready_flag` whenever it may have become readable or writable, so that its owner
  /// need not poll it. The flag must outlive the link. Gives false if this kind of link cannot.
  virtual bool set_when_ready(ReadyFlag& /*ready_flag*/) { return false; }
};

/// Opens a new link to the same server each time that it is called.
using Dialer = std::function<std::unique_ptr<Link>()>;

}  // namespace stackrun::net
