#include "server/rooms/peer.hpp"

#include <climits>

#include <spdlog/spdlog.h>

#include "common/text/clean.hpp"
#include "common/wire/protocol.hpp"
#include "common/wire/varint.hpp"
#include "common/wire/versions.hpp"

namespace stackrun::rooms {
namespace {

using namespace std::chrono_literals;
using wire::ProtocolError;

constexpr net::Time hello_timeout = 5s;
constexpr net::Time idle_timeout = 15s;
/// For what sets no ready flag: the idle timeout, and a connection whose place has been given to another.
constexpr net::Time check_interval = 500ms;

constexpr std::size_t congestion_bytes = 64 * 1024;
constexpr std::size_t max_backlog_bytes = 256 * 1024;
constexpr std::size_t max_backlog_chunks = 32;
constexpr std::size_t max_open_queries = 4;
constexpr unsigned max_state_every_ticks = 10 * ticks_per_second;

/// Four seats that each send every tick need 240 a second, and a stall lets four seconds of that pile up.
constexpr TokenBucket message_rate_limit{400, 1600};

constexpr int bytes_per_token = 64;
constexpr int max_throttled_messages = 8;
/// How often something that waits for its share asks again.
constexpr net::Time share_check_interval = 50ms;

// What is charged to a share without measuring, because reading the clock would cost a part of it.
constexpr net::Time handshake_cpu = 1ms;
constexpr net::Time read_cpu = 8us;
constexpr net::Time input_cpu = 1us;
constexpr net::Time write_cpu = 12us;
constexpr std::size_t written_bytes_per_cpu_us = 250;
constexpr std::size_t packet_overhead_bytes = 90;

/// So that one large answer delays no other room's tick.
constexpr std::size_t max_flush_bytes = 128 * 1024;
/// A larger backlog waits while its address has used much of its share of bytes.
constexpr std::size_t small_backlog_bytes = 4096;
/// What a connection gets in each check interval whatever its address has used, so that it stays alive.
constexpr std::size_t keepalive_bytes = 512;

/// How often the connections of an address that is over its share are read and written.
net::Time throttled_interval(Usage usage) { return usage == Usage::critical ? 200ms : 50ms; }

/// All peers' checks fall on the same moments, so that a loop wakes once for them.
net::Time next_multiple(net::Time now, net::Time interval) { return (now / interval + 1) * interval; }

/// In tokens, by the work that a message asks for.
int cost_of(const pb::ClientMessage& message) {
  switch (message.body_case()) {
    case pb::ClientMessage::kInput:
    case pb::ClientMessage::kPress: return 1;
    case pb::ClientMessage::kEnter:
    case pb::ClientMessage::kListRooms:
    case pb::ClientMessage::kStart:
    case pb::ClientMessage::kRestart: return 40;
    default: return 10;
  }
}

}  // namespace

Peer::Peer(std::unique_ptr<net::Link> link, const Services& services, net::Time now, bool house_bot)
    : channel_(std::move(link), wire::max_client_frame_bytes),
      share_(house_bot ? services.shares->unlimited() : services.shares->of(channel_.link().address(), now)),
      link_sets_flag_(channel_.link().set_when_ready(ready_flag_)),
      services_(services),
      house_bot_(house_bot),
      rate_limit_(message_rate_limit),
      last_heard_(now) {
  share_->charge_cpu(now, handshake_cpu);
}

Peer::~Peer() {
  withdraw_pairing_code();
  if (welcomed_) --services_.metrics->players;
}

void Peer::report_to(PendingWork* pending_work) {
  pending_work_ = pending_work;
  ready_flag_.parent = pending_work != nullptr ? &pending_work->ready_flag : nullptr;
  ready_flag_.set();
}

void Peer::read(net::Time now, const Handler& handle) {
  const Usage usage = share_->cpu(now);
  const bool throttled = usage >= Usage::exceeded;
  if (throttled && now < next_read_at_) {
    next_check_ = next_read_at_;
    return;
  }
  if (throttled) {
    next_read_at_ = next_multiple(now, throttled_interval(usage));
    share_->log_limit(now, "CPU time");
  }
  ready_flag_.is_set = false;
  if (!link_sets_flag_) ready_flag_.set();
  if (flush_due_) flush_soon();  // The link may have room again.
  next_check_ = next_multiple(now, check_interval);
  if (!receive_messages(now, throttled ? max_throttled_messages : INT_MAX, handle)) return;

  if (!answers_.empty()) serve_queries(now);
  if (const std::string& failure = link().failure(); !failure.empty())
    end(Status::lost, failure, Drop::closed);
  if (now >= idle_deadline()) end(Status::lost, "Nothing was heard for too long.", Drop::silent);
  check_soon(signing_in_.valid() || changing_devices_.valid() ? now + future_poll_interval : idle_deadline());
}

/// Gives false if the peer has been handed on, or more messages may be waiting.
bool Peer::receive_messages(net::Time now, int max_messages, const Handler& handle) {
  const std::uint64_t bytes_before = channel_.bytes_received();
  bool handed_on = false;
  int count = 0;
  try {
    pb::ClientMessage message;
    for (; !handed_on && count < max_messages && finish_storage_work(now) && channel_.receive(message);
         ++count) {
      last_heard_ = now;
      const int cost = cost_of(message) + static_cast<int>(channel_.last_frame_bytes()) / bytes_per_token;
      if (!rate_limit_.take(now, cost)) disconnect("Too many messages were sent too quickly.", Drop::flood);
      const net::Time start = cost > 1 ? services_.clock() : net::Time{};
      handed_on = status_ == Status::open && !handle_one(message, now, handle);
      if (cost > 1) share_->charge_cpu(now, services_.clock() - start);
    }
  } catch (const ProtocolError& error) {
    disconnect(error.what(), Drop::protocol);
  }
  if (const auto bytes = static_cast<std::int64_t>(channel_.bytes_received() - bytes_before);
      bytes + count > 0) {
    services_.metrics->bytes_received += bytes;
    share_->charge_cpu(now, read_cpu + count * input_cpu);
  }
  if (count == max_messages) next_check_ = next_read_at_;
  return !handed_on && count < max_messages;
}

void Peer::check_soon(net::Time time) {
  next_check_ = std::min(next_check_, time);
  if (pending_work_ != nullptr) pending_work_->check_by(next_check_);
}

net::Time Peer::idle_deadline() const { return last_heard_ + (has_hello_ ? idle_timeout : hello_timeout); }

bool Peer::handle_one(const pb::ClientMessage& message, net::Time now, const Handler& handle) {
  if (message.has_hello() == has_hello_) throw ProtocolError("A connection must begin with one Hello.");
  try {
    switch (message.body_case()) {
      case pb::ClientMessage::BODY_NOT_SET: throw ProtocolError("A message is of no known kind.");
      case pb::ClientMessage::kHello: handle_hello(message.hello(), now); break;
      case pb::ClientMessage::kQuery:
        if (message.query().has_pair()) return handle(message);
        handle_query(message.query(), now);
        break;
      case pb::ClientMessage::kPing: {
        pb::ServerMessage reply;
        reply.set_pong(message.ping());
        send(reply);
        break;
      }
      default: return handle(message);
    }
  } catch (const Refusal& refusal) {
    refuse(refusal, message.query().id());
  }
  return true;
}

void Peer::handle_hello(const pb::Hello& hello, net::Time now) {
  wire::require_compatible(hello, services_.version);
  if (!house_bot_) {
    try {
      services_.password_throttle->check(services_.password, hello.password(), "This server",
                                         link().address(), now);
    } catch (const Refusal& refusal) {
      return disconnect(refusal, Drop::refused);
    }
  }
  hello_.set_state_every_ticks(std::min(hello.state_every_ticks(), max_state_every_ticks));
  hello_.set_bot(hello.bot() || house_bot_);
  has_hello_ = true;
  ask_for_name(hello.name());
  sign_in(false);
}

void Peer::handle_query(const pb::Query& query, net::Time now) {
  require_send_capacity();
  if (query.has_pairing_code()) return offer_pairing_code(query, now);
  if (query.has_remove_other_devices()) {
    require_device_change(now);
    withdraw_pairing_code();  // Or whoever has seen it could come straight back.
    return change_devices(query);
  }
  if (answers_.size() >= max_open_queries) throw Refusal("Wait for the answers to earlier questions.");
  answers_.push_back({query});
}

void Peer::send_answer(pb::Answer answer, std::uint32_t query_id) {
  pb::ServerMessage reply;
  *reply.mutable_answer() = std::move(answer);
  reply.mutable_answer()->set_id(query_id);
  send(reply);
}

/// Queries go to storage one at a time, and only while the address's share allows.
void Peer::serve_queries(net::Time now) {
  for (; !answers_.empty(); answers_.erase(answers_.begin())) {
    OpenQuery& open = answers_.front();
    if (!open.lease) {
      if (!backlogged_ && share_->cpu(now) < Usage::exceeded) open.lease = share_->lease(Resource::query);
      if (!open.lease) return check_soon(next_multiple(now, share_check_interval));
      open.answer = services_.storage->answer(open.query, identity(), share_);
    }
    if (!is_ready(open.answer)) return check_soon(now + future_poll_interval);
    send_answer(open.answer.get(), open.query.id());
  }
}

void Peer::send(const pb::ServerMessage& message) {
  channel_.send(message);
  flush_soon();
}

void Peer::send_frame(std::string_view frame) {
  channel_.send_frame(frame);
  flush_soon();
}

void Peer::send_large(std::string_view own, std::initializer_list<wire::SharedBytes> shared) {
  std::size_t size = own.size();
  for (const wire::SharedBytes& bytes : shared) size += bytes ? bytes->size() : 0;
  std::string start;
  wire::append_varint(start, size);
  send_frame(start.append(own));
  for (const wire::SharedBytes& bytes : shared) {
    if (bytes) channel_.send_shared(bytes);
  }
}

std::size_t Peer::send_allowance(net::Time now) const {
  const Usage cpu = share_->cpu(now);
  if (cpu >= Usage::exceeded && now - last_flushed_ < throttled_interval(cpu)) return 0;
  const Usage usage = share_->bytes(now);
  if (usage == Usage::low || (usage == Usage::high && channel_.backlog_bytes() <= small_backlog_bytes))
    return max_flush_bytes;
  share_->log_limit(now, "bytes");
  return now - last_flushed_ >= check_interval ? keepalive_bytes : 0;
}

void Peer::flush(net::Time now, net::Time max_delay) {
  if ((!flush_due_ && now - last_flushed_ < max_delay) || drained()) return;
  const std::size_t allowance = send_allowance(now);
  const std::size_t bytes = allowance > 0 ? channel_.flush(allowance) : 0;
  if (bytes > 0) {
    services_.metrics->bytes_sent += static_cast<std::int64_t>(bytes);
    share_->charge_bytes(now, bytes + packet_overhead_bytes);
    share_->charge_cpu(now, write_cpu + net::Time(bytes / written_bytes_per_cpu_us));
    last_flushed_ = now;
  }
  flush_due_ = backlogged_ = !drained();
  if (!backlogged_) return;
  // A link that is full sets the ready flag when it has room again. Nothing does when a share has.
  if (bytes >= allowance)
    check_soon(
        next_multiple(now, allowance == max_flush_bytes ? future_poll_interval : share_check_interval));
  if (channel_.copied_backlog_bytes() > max_backlog_bytes || channel_.backlog_chunks() > max_backlog_chunks)
    end(Status::lost, "The client stopped reading.", Drop::not_reading);
}

bool Peer::congested() const { return channel_.copied_backlog_bytes() > congestion_bytes; }

void Peer::require_send_capacity() const {
  if (congested() || channel_.backlog_chunks() > max_backlog_chunks / 2)
    throw Refusal("Earlier answers are still on their way.");
}

void Peer::require_cpu_share(net::Time now) const {
  if (share_->cpu(now) >= Usage::exceeded)
    throw Refusal("Your address is using all of its share of this server. Try again in a moment.");
}

void Peer::refuse(const Refusal& refusal, std::uint32_t query_id) {
  pb::ServerMessage reply;
  reply.set_query_id(query_id);
  reply.set_refusal(refusal.what());
  reply.set_cause(refusal.cause);
  send(reply);
}

void Peer::disconnect(const Refusal& refusal, Drop drop) {
  if (status_ != Status::open) return;
  pb::ServerMessage reply;
  reply.set_goodbye(refusal.what());
  reply.set_cause(refusal.cause);
  channel_.send(reply);
  channel_.flush(congestion_bytes);
  end(Status::disconnected, refusal.what(), drop);
}

std::optional<OnlinePlayer> Peer::execute(const AdminAction& action) {
  OnlinePlayer player{
      .name = profile_.name, .identity = identity(), .address = link().address(), .bot = hello_.bot()};
  if (!welcomed_ || !action.reaches(player)) return std::nullopt;
  pb::ServerMessage message;
  switch (action.kind) {
    case AdminAction::Kind::list: break;
    case AdminAction::Kind::kick:
      disconnect(action.text.empty() ? "The server's operator removed you." : action.text);
      break;
    case AdminAction::Kind::mute: profile_.muted = true; break;
    case AdminAction::Kind::unmute: profile_.muted = false; break;
    case AdminAction::Kind::announce:
      message.mutable_chat()->set_text(text::clean_text(action.text, wire::max_chat_characters));
      send(message);
  }
  return player;
}

void Peer::end(Status status, const std::string& reason, Drop cause) {
  if (status_ != Status::open) return;
  status_ = status;
  ready_flag_.set();
  services_.metrics->count_drop(cause);
  // Port scans and probes send no Hello, and would flood the log.
  const bool notable = has_hello_ && status == Status::disconnected;
  spdlog::log(notable ? spdlog::level::info : spdlog::level::debug, "closed {}: {}", link().address(),
              reason);
}

}  // namespace stackrun::rooms
