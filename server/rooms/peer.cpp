#include "server/rooms/peer.hpp"

#include <spdlog/spdlog.h>

#include "common/wire/protocol.hpp"
#include "common/wire/text.hpp"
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
constexpr std::size_t max_open_queries = 4;
constexpr unsigned max_state_every_ticks = 10 * ticks_per_second;

/// Four seats that each send every tick need 240 a second, and a stall lets four seconds of that pile up.
constexpr TokenBucket message_rate_limit{400, 1600};

constexpr int bytes_per_token = 64;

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
      link_sets_flag_(channel_.link().set_when_ready(ready_flag_)),
      services_(services),
      house_bot_(house_bot),
      rate_limit_(message_rate_limit),
      last_heard_(now) {}

Peer::~Peer() {
  if (welcomed_) --services_.metrics->players;
}

void Peer::report_to(PendingWork* pending_work) {
  pending_work_ = pending_work;
  ready_flag_.parent = pending_work != nullptr ? &pending_work->ready_flag : nullptr;
  ready_flag_.set();
}

void Peer::read(net::Time now, const Handler& handle) {
  const std::uint64_t bytes_before = channel_.bytes_received();
  ready_flag_.is_set = false;
  if (!link_sets_flag_) ready_flag_.set();
  if (flush_due_) flush_soon();  // The link may have room again.
  bool handed_on = false;
  try {
    pb::ClientMessage message;
    while (!handed_on && finish_sign_in() && channel_.receive(message)) {
      last_heard_ = now;
      if (!rate_limit_.take(
              now, cost_of(message) + static_cast<int>(channel_.last_frame_bytes()) / bytes_per_token))
        disconnect("Too many messages were sent too quickly.", Drop::flood);
      handed_on = status_ == Status::open && !handle_one(message, now, handle);
    }
  } catch (const ProtocolError& error) {
    disconnect(error.what(), Drop::protocol);
  }
  if (const auto bytes = static_cast<std::int64_t>(channel_.bytes_received() - bytes_before); bytes > 0) {
    services_.metrics->bytes_received += bytes;
  }
  if (handed_on) return;
  if (!answers_.empty()) send_answers();
  if (const std::string& failure = link().failure(); !failure.empty())
    end(Status::lost, failure, Drop::closed);
  if (now >= idle_deadline()) end(Status::lost, "Nothing was heard for too long.", Drop::silent);
  // All peers' checks fall on the same moments, so that a loop wakes once for them.
  const net::Time next_round = (now / check_interval + 1) * check_interval;
  const bool waits = !answers_.empty() || signing_in_.valid();
  next_check_ = waits ? now + future_poll_interval : std::min(next_round, idle_deadline());
}

net::Time Peer::idle_deadline() const { return last_heard_ + (has_hello_ ? idle_timeout : hello_timeout); }

bool Peer::handle_one(const pb::ClientMessage& message, net::Time now, const Handler& handle) {
  if (message.has_hello() == has_hello_) throw ProtocolError("A connection must begin with one Hello.");
  try {
    switch (message.body_case()) {
      case pb::ClientMessage::BODY_NOT_SET: throw ProtocolError("A message is of no known kind.");
      case pb::ClientMessage::kHello: handle_hello(message.hello(), now); break;
      case pb::ClientMessage::kQuery: handle_query(message.query()); break;
      case pb::ClientMessage::kPing: {
        pb::ServerMessage reply;
        reply.set_pong(message.ping());
        send(reply);
        break;
      }
      default: return handle(message);
    }
  } catch (const Refusal& refusal) {
    refuse(refusal);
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
  identity_ = link().identity();
  has_hello_ = true;
  const std::string name = wire::clean_text(hello.name(), wire::max_name_characters);
  const SignInRequest visitor{identity_, name.empty() ? "Player" : name, link().address(), hello_.bot()};
  signing_in_ = house_bot_ ? ready_future(SignInResult{.name = name}) : services_.storage->sign_in(visitor);
}

/// Gives whether messages may be read, which they may not while storage is being asked about the peer.
bool Peer::finish_sign_in() {
  if (status_ != Status::open) return false;
  if (!signing_in_.valid()) return true;
  if (!is_ready(signing_in_)) return false;
  profile_ = signing_in_.get();
  if (!profile_.refusal.empty()) {
    disconnect(profile_.refusal, Drop::refused);
    return false;
  }
  welcomed_ = true;
  ++services_.metrics->players;

  pb::ServerMessage reply;
  reply.mutable_welcome()->set_server_version(services_.version);
  reply.mutable_welcome()->set_name(profile_.name);
  reply.mutable_welcome()->set_has_profile(!identity_.empty());
  reply.mutable_welcome()->set_can_pause(services_.can_pause);
  send(reply);
  return true;
}

void Peer::handle_query(const pb::Query& query) {
  try {
    require_send_capacity();
    if (answers_.size() >= max_open_queries) throw Refusal("Wait for the answers to earlier questions.");
  } catch (const Refusal& refusal) {
    return refuse(refusal, query.id());
  }
  answers_.push_back({query.id(), services_.storage->answer(query, identity_)});
}

void Peer::send_answers() {
  while (!answers_.empty() && is_ready(answers_.front().answer)) {
    pb::ServerMessage reply;
    *reply.mutable_answer() = answers_.front().answer.get();
    reply.mutable_answer()->set_id(answers_.front().id);
    answers_.erase(answers_.begin());
    send(reply);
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

void Peer::send_large(const pb::ServerMessage& message) {
  send(message);
  exempt_bytes_ = std::max<std::size_t>(exempt_bytes_, message.GetCachedSize());
}

void Peer::flush(net::Time now, net::Time max_delay) {
  if ((!flush_due_ && now - last_flushed_ < max_delay) || drained()) return;
  const std::size_t backlog_bytes = channel_.backlog_bytes();
  channel_.flush();
  services_.metrics->bytes_sent += static_cast<std::int64_t>(backlog_bytes - channel_.backlog_bytes());
  last_flushed_ = now;
  flush_due_ = !drained();
  if (drained()) exempt_bytes_ = 0;
  if (channel_.backlog_bytes() > exempt_bytes_ + max_backlog_bytes) {
    end(Status::lost, "The client stopped reading.", Drop::not_reading);
  }
}

bool Peer::congested() const { return channel_.backlog_bytes() > exempt_bytes_ + congestion_bytes; }

void Peer::require_send_capacity() const {
  if (channel_.backlog_bytes() > congestion_bytes) throw Refusal("Earlier answers are still on their way.");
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
  channel_.flush();
  end(Status::disconnected, refusal.what(), drop);
}

std::optional<OnlinePlayer> Peer::execute(const AdminAction& action) {
  const auto matches = [](const std::string& wanted, const std::string& own) {
    return wanted.empty() || wanted == own;
  };
  if (!welcomed_ || !matches(action.name, profile_.name) || !matches(action.identity, identity_) ||
      !matches(action.address, link().address())) {
    return std::nullopt;
  }
  pb::ServerMessage message;
  switch (action.kind) {
    case AdminAction::Kind::list: break;
    case AdminAction::Kind::kick:
      disconnect(action.text.empty() ? "The server's operator removed you." : action.text);
      break;
    case AdminAction::Kind::mute: profile_.muted = true; break;
    case AdminAction::Kind::unmute: profile_.muted = false; break;
    case AdminAction::Kind::announce:
      message.mutable_chat()->set_text(wire::clean_text(action.text, wire::max_chat_characters));
      send(message);
  }
  return OnlinePlayer{
      .name = profile_.name, .identity = identity_, .address = link().address(), .bot = hello_.bot()};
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
