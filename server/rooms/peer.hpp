// The server's side of one connection: its Hello, its rate limits and timeouts, and its end.
#pragma once

#include <functional>

#include "common/net/time.hpp"
#include "common/wire/channel.hpp"
#include "proto/wire.pb.h"
#include "server/rooms/admin_action.hpp"
#include "server/rooms/pending_work.hpp"
#include "server/rooms/refusal.hpp"
#include "server/rooms/services.hpp"
#include "server/rooms/token_bucket.hpp"

namespace stackrun::rooms {

/// Belongs to the lobby or to one room, and so to one loop at a time.
class Peer {
 public:
  enum class Status {
    open,
    lost,          ///< The link ended or went quiet. Its player may resume.
    disconnected,  ///< It broke the protocol, or the server closed it.
  };
  /// Gives false once the peer has been handed on, so that its later messages wait for the next owner.
  using Handler = std::function<bool(const pb::ClientMessage&)>;

  /// A house bot is one of the server's own.
  Peer(std::unique_ptr<net::Link> link, const Services& services, net::Time now, bool house_bot);
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;
  ~Peer();

  /// Says where to flag work: null between one owner and the next.
  void report_to(PendingWork* pending_work);
  /// Reads what has arrived. Hellos, pings and queries but `pair` are answered here, and `handle` gets the
  /// rest.
  void serve(net::Time now, const Handler& handle) {
    if (ready_flag_.is_set || now >= next_check_) read(now, handle);
    pending_work_->check_by(next_check_);
  }

  /// Leaves at the next flush.
  void send(const pb::ServerMessage& message);
  void send_frame(std::string_view frame);
  /// Waits to share a packet, until `flush_soon` or until a flush finds it `max_delay` old.
  void send_later(std::string_view frame) { channel_.send_frame(frame); }
  /// One frame of `own` bytes and then `shared` ones, which are not copied and do not count as falling
  /// behind.
  void send_large(std::string_view own, std::initializer_list<wire::SharedBytes> shared);
  void flush_soon() {
    flush_due_ = true;
    if (pending_work_ != nullptr) pending_work_->wants_flush = true;
  }
  void flush(net::Time now, net::Time max_delay = {});
  void refuse(const Refusal& refusal, std::uint32_t query_id = 0);
  void disconnect(const Refusal& refusal, Drop drop);
  void disconnect(const std::string& reason, Drop drop = Drop::removed) { disconnect(Refusal(reason), drop); }
  /// Gives who this is if the action is for them.
  std::optional<OnlinePlayer> execute(const AdminAction& action);

  // The owner calls these two where a change of name or identity does no harm. They throw Refusal. No more
  // messages are read until storage has answered.
  void rename(const std::string& name, net::Time now);
  void pair(const pb::Query& query, net::Time now);
  /// True once after either has taken effect.
  bool take_profile_change() { return std::exchange(profile_changed_, false); }

  /// The reader has fallen so far behind that updates should stop.
  bool congested() const;
  /// Throws Refusal unless a large answer could go out now.
  void require_send_capacity() const;
  /// Throws Refusal while its address is over its share of CPU time.
  void require_cpu_share(net::Time now) const;
  bool drained() const { return channel_.backlog_bytes() == 0; }
  /// Its last flush left bytes waiting.
  bool backlogged() const { return backlogged_; }

  Status status() const { return status_; }
  const pb::Hello& hello() const { return hello_; }
  bool thin() const { return hello_.state_every_ticks() > 0; }
  const std::string& identity() const { return profile_.identity; }
  const SignInResult& profile() const { return profile_; }
  bool house_bot() const { return house_bot_; }
  net::Link& link() { return channel_.link(); }
  const SharePtr& share() const { return share_; }
  net::Time last_heard() const { return last_heard_; }

  bool has_been_in_a_room = false;
  std::uint64_t snapshot_level_hash = 0;  ///< Of its latest snapshot, whose level a full client keeps.

 private:
  struct OpenQuery {
    pb::Query query;
    Lease lease;  ///< Empty while it waits for its address's turn.
    std::future<pb::Answer> answer;
  };

  // peer_profile.cpp: who the peer is.
  void ask_for_name(const std::string& name);
  void sign_in(bool renaming);
  bool finish_storage_work(net::Time now);
  void finish_device_change();
  void finish_sign_in(net::Time now);
  void send_welcome(net::Time now);
  void require_profile_change(int cost, net::Time now);
  void require_device_change(net::Time now);
  void offer_pairing_code(const pb::Query& query, net::Time now);
  void withdraw_pairing_code();
  void change_devices(const pb::Query& query, std::string offering_key = {});

  // peer.cpp
  void read(net::Time now, const Handler& handle);
  bool receive_messages(net::Time now, int max_messages, const Handler& handle);
  bool handle_one(const pb::ClientMessage& message, net::Time now, const Handler& handle);
  void handle_hello(const pb::Hello& hello, net::Time now);
  void handle_query(const pb::Query& query, net::Time now);
  void send_answer(pb::Answer answer, std::uint32_t query_id);
  void serve_queries(net::Time now);
  std::size_t send_allowance(net::Time now) const;
  void check_soon(net::Time time);
  void end(Status status, const std::string& reason, Drop cause);
  net::Time idle_deadline() const;

  // A room looks at these often, and at the rest only when something happens.
  net::ReadyFlag ready_flag_;
  PendingWork* pending_work_ = nullptr;
  bool flush_due_ = false;
  bool backlogged_ = false;
  Status status_ = Status::open;
  net::Time next_check_{};  ///< Until then, `serve` has nothing to do unless the ready flag is set.
  net::Time last_flushed_{};

  wire::Channel channel_;
  SharePtr share_;
  net::Time next_read_at_{};  ///< While its address is over its share.
  bool link_sets_flag_;
  const Services& services_;
  pb::Hello hello_;
  KeyWatch::Flag key_moved_;  ///< Null for a guest.
  std::future<SignInResult> signing_in_;
  std::future<pb::Answer> changing_devices_;
  std::uint32_t device_query_id_ = 0;
  std::string pairing_code_;
  TokenBucket profile_rate_limit_{1, 60};
  SignInResult profile_;
  bool profile_changed_ = false;
  bool has_hello_ = false;
  bool welcomed_ = false;
  bool house_bot_;
  TokenBucket rate_limit_;
  net::Time last_heard_;
  std::vector<OpenQuery> answers_;
};

using PeerPtr = std::shared_ptr<Peer>;

/// How often a loop looks at work that another thread is doing for it.
inline constexpr net::Time future_poll_interval = std::chrono::milliseconds(5);

template <class T>
bool is_ready(const std::future<T>& future) {
  return future.wait_for(net::Time{}) == std::future_status::ready;
}

}  // namespace stackrun::rooms
