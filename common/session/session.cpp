#include "common/session/session.hpp"

#include "common/session/sanitize.hpp"
#include "common/text/clean.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/versions.hpp"

namespace stackrun::session {
namespace {

using namespace std::chrono_literals;
using Message = pb::ServerMessage;

constexpr net::Time redial_interval = 1s;
/// A server that sends more than this between two frames is read over several, so the window stays
/// responsive.
constexpr int max_messages_per_update = 2000;
constexpr std::size_t max_kept_chat = 100;
constexpr std::size_t max_kept_replies = 8;

template <class T>
void keep(std::deque<T>& recent, T item, std::size_t most) {
  recent.push_back(std::move(item));
  if (recent.size() > most) recent.pop_front();
}

pb::Answer answer_of_refusal(const Message& message) {
  pb::Answer answer;
  answer.set_id(message.query_id());
  answer.set_failure(message.refusal());
  return answer;
}

pb::Hello hello_for(const SessionOptions& options) {
  pb::Hello hello;
  wire::state_versions(hello);
  hello.set_name(text::clean_text(options.name, wire::max_name_characters));
  hello.set_password(text::clean_text(options.server_password, wire::max_chat_characters));
  hello.set_bot(options.labelled_bot);
  return hello;
}

}  // namespace

Session::Session(net::Dialer dial, const SessionOptions& options, net::Time now)
    : connection_(std::move(dial), hello_for(options)),
      context_{.scope = options.scope,
               .make_bot = options.make_bot,
               .on_confirmed_tick = options.on_confirmed_tick,
               .now = now,
               .send = [this](const pb::ClientMessage& message) { connection_.send(message); }},
      find_level_(options.find_level) {
  connection_.dial(now);
}

Session::~Session() {
  if (!room_) return;
  leave_room();
  connection_.flush(context_.now);
}

void Session::update(net::Time now) {
  if (status_ == Status::closed) return;
  context_.now = now;
  try {
    Message message;
    for (int count = 0; count < max_messages_per_update && connection_.receive(message, now); ++count) {
      context_.round_trip = connection_.round_trip();
      sanitize(message);
      receive(message);
    }
  } catch (const wire::ProtocolError& error) {
    close(std::string("The server broke the protocol. ") + error.what());
  }
  reconnect_if_lost();
  if (match_) match_->update(may_send_input());
  connection_.flush(now);
}

/// Input that followed a `leave` could reach the next room, and pass for that of its match.
bool Session::may_send_input() const {
  return status_ == Status::online && !awaiting_resumed_snapshot_ && !connection_.awaits_barrier();
}

void Session::press(int own_seat, const Input& input) {
  context_.held.at(own_seat).apply(input, HeldKeys::before_countdown);
  if (match_) match_->press(own_seat, input);
}

void Session::receive(const Message& message) {
  switch (message.body_case()) {
    case Message::kWelcome:
      welcome_ = message.welcome();
      if (status_ == Status::connecting) status_ = Status::online;
      return;
    case Message::kRenamed:
      welcome_.set_name(message.renamed().name());
      return connection_.set_name(message.renamed().asked_name());
    case Message::kEntered:
      entered_ = message.entered();
      status_ = Status::online;
      return;
    case Message::kLeft:
      refusal_cause_ = message.cause();
      if (!message.left().empty()) keep(notices_, message.left(), max_kept_replies);
      return forget_room();
    case Message::kGoodbye:
      close(message.goodbye());
      refusal_cause_ = message.cause();
      return;
    case Message::kRefusal:
      if (message.query_id() != 0) return keep(answers_, answer_of_refusal(message), max_kept_replies);
      refusal_cause_ = message.cause();
      return receive_refusal(message.refusal());
    case Message::kLevelList: return;
    case Message::kRoomList: room_list_ = message.room_list(); return;
    case Message::kRoom: return receive_room(message.room());
    case Message::kChat: return keep(chat_, message.chat(), max_kept_chat);
    case Message::kLevel: return receive_level(message.level());
    case Message::kAnswer: return keep(answers_, message.answer(), max_kept_replies);
    case Message::kReceipt: receipt_ = message.receipt(); return;
    case Message::kSnapshot: return receive_snapshot(message.snapshot());
    case Message::kStopped: return match_.reset();
    default:
      if (!match_) throw wire::ProtocolError("A message about a match came before its snapshot.");
      match_->receive(message);
  }
}

void Session::receive_snapshot(const pb::Snapshot& snapshot) {
  const bool reconnected = std::exchange(awaiting_resumed_snapshot_, false);
  if (match_ && match_->continues_in(snapshot)) return match_->catch_up(snapshot, reconnected);
  const std::uint64_t hash = snapshot.setup().level_hash();
  auto level = hash != 0 && hash == snapshot_level_hash_ ? snapshot_level_ : nullptr;
  if (!level && find_level_) level = find_level_(hash);
  match_ = std::make_unique<MatchClient>(snapshot, std::move(level), context_);
  snapshot_level_ = match_->confirmed().setup.level;
  snapshot_level_hash_ = hash;
  ++matches_seen_;
  receipt_.reset();
}

void Session::receive_room(const pb::RoomState& room) {
  if (room_ && room_->game().mode() != room.game().mode()) levels_.clear();
  room_ = room;
  room_received_at_ = context_.now;
  // The match ended while the connection was down, and the server has nothing of it to send.
  if (awaiting_resumed_snapshot_ && !room.playing() && match_ && !match_->results()) match_.reset();
}

void Session::receive_level(const pb::Level& level) {
  if (const auto asked = levels_.find(level.name()); asked != levels_.end()) {
    asked->second = std::make_shared<platformer::Level>(wire::decode(level));
  }
}

void Session::receive_refusal(const std::string& reason) {
  keep(notices_, reason, max_kept_replies);
  if (status_ != Status::reconnecting) return;
  status_ = Status::online;
  forget_room();
}

void Session::reconnect_if_lost() {
  const net::Time now = context_.now;
  if (const std::string failure = connection_.failure(now); !failure.empty()) {
    if (!room_) return close(failure);
    connection_.hang_up();
    if (std::exchange(status_, Status::reconnecting) != Status::reconnecting) lost_at_ = now;
  }
  if (status_ != Status::reconnecting) return;
  if (now - lost_at_ > wire::resume_timeout)
    return close("The connection was lost and could not be resumed.");
  if (connection_.is_dialled() || now < next_dial_at_) return;

  next_dial_at_ = now + redial_interval;
  awaiting_resumed_snapshot_ = true;
  connection_.dial(now);
  request([&](pb::ClientMessage& message) {
    message.mutable_enter()->set_code(entered_.code());
    message.mutable_enter()->set_resume_token(entered_.resume_token());
  });
}

void Session::forget_room() {
  room_.reset();
  match_.reset();
  receipt_.reset();
  chat_.clear();
  levels_.clear();
}

void Session::close(const std::string& reason) {
  refusal_cause_ = pb::OTHER_CAUSE;
  status_ = Status::closed;
  close_reason_ = reason;
  connection_.hang_up();
  forget_room();
}

const pb::Member* Session::me() const {
  if (!room_) return nullptr;
  const auto found = std::ranges::find(room_->members(), entered_.member(), &pb::Member::id);
  return found == room_->members().end() ? nullptr : &*found;
}

}  // namespace stackrun::session
