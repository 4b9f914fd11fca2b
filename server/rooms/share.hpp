// One address's share of the server: what it may hold, and the CPU time and bytes that it may use.
#pragma once

#include <array>
#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "common/net/time.hpp"

namespace stackrun::rooms {

/// What is held for a while. A place is a seat or a spectator's place in a room, and so also bounds rooms.
enum class Resource { place, bot, top_bot, query, last = query };

/// How much of a rate, with its burst, has been used.
enum class Usage {
  low,
  high,      ///< What can wait does: bots' thinking, and large sends.
  exceeded,  ///< Everything slows down, and requests that would cost more are refused.
  critical,  ///< That has not been enough, so its bots leave and its costly matches are stopped.
};

struct ShareLimits {
  /// The default of `max-per-address`. A higher one raises every other limit in proportion.
  static constexpr int usual_places = 128;

  int places = usual_places;
  int server_bots = 128;
  bool limits_own_machine = true;  ///< Not on a server inside the game, whose player it belongs to.
};

class Share;

/// Holds some of a resource until it is destroyed.
class Lease {
 public:
  Lease() = default;
  Lease(Lease&& other) noexcept { *this = std::move(other); }
  Lease& operator=(Lease&& other) noexcept;
  ~Lease() { shrink_to(0); }

  explicit operator bool() const { return count_ > 0; }
  /// Gives false, and changes nothing, if the share has too little left.
  [[nodiscard]] bool resize(int count);

 private:
  friend class Share;
  void shrink_to(int count);

  std::shared_ptr<Share> share_;
  Resource resource_{};
  int count_ = 0;
};

/// Any thread may use it.
class Share : public std::enable_shared_from_this<Share> {
 public:
  Share(std::string address, const ShareLimits& limits);

  const std::string& address() const { return address_; }
  void set_limits(const ShareLimits& limits);
  bool is_limited() const { return limited_; }
  int limit(Resource resource) const { return limits_[static_cast<int>(resource)]; }
  int held(Resource resource) const { return held_[static_cast<int>(resource)]; }
  /// An empty lease if the share has too little left.
  Lease lease(Resource resource, int count = 1);

  void charge_cpu(net::Time now, net::Time spent) { cpu_.charge(now, spent.count()); }
  void charge_bytes(net::Time now, std::size_t bytes) {
    bytes_.charge(now, static_cast<std::int64_t>(bytes));
  }
  Usage cpu(net::Time now) const { return cpu_.usage(now); }
  /// One place's even part of the CPU time, in each second.
  static net::Time cpu_per_place();
  Usage bytes(net::Time now) const { return bytes_.usage(now); }
  /// Logs that the address has reached a limit, once a minute at most.
  void log_limit(net::Time now, std::string_view what);
  /// Gives true once an hour at most, so that no one address can inflate the count of desyncs.
  bool count_desync(net::Time now);
  /// Whether forgetting it would give its address nothing back.
  bool is_idle(net::Time now) const;

 private:
  friend class Lease;

  /// A token bucket that can go into debt, since work is charged after it is done.
  class Rate {
   public:
    void set_per_second(std::int64_t amount) { per_second_ = amount; }
    void charge(net::Time now, std::int64_t amount);
    Usage usage(net::Time now) const;

   private:
    std::atomic<std::int64_t> per_second_ = 1;
    std::atomic<std::int64_t> paid_at_ns_ = 0;  ///< When all that was charged so far is paid off.
  };
  using Counts = std::array<std::atomic<int>, static_cast<int>(Resource::last) + 1>;

  Rate cpu_;
  Rate bytes_;
  Counts held_{};
  Counts limits_{};
  std::string address_;
  std::atomic<bool> limited_ = true;
  std::atomic<net::Time> next_log_at_{};
  std::atomic<net::Time> next_desync_at_{};
};

using SharePtr = std::shared_ptr<Share>;

/// The shares of all addresses. Any thread may use it.
class Shares {
 public:
  void set_limits(const ShareLimits& limits);
  /// A share lasts while anybody holds it or it has anything to pay off, so hanging up resets nothing.
  SharePtr of(const std::string& address, net::Time now);
  /// For the server's own bots and rooms.
  const SharePtr& unlimited() const { return unlimited_; }

 private:
  std::mutex mutex_;
  ShareLimits limits_;
  std::map<std::string, SharePtr> by_address_;
  net::Time next_sweep_{};
  SharePtr unlimited_ = std::make_shared<Share>("", ShareLimits{.limits_own_machine = false});
};

}  // namespace stackrun::rooms
