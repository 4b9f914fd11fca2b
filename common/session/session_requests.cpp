// What a session can ask of its server.
#include "common/session/session.hpp"
#include "common/text/clean.hpp"
#include "common/wire/convert.hpp"

namespace stackrun::session {
namespace {

constexpr std::size_t max_kept_levels = 32;

void fill(pb::Seats& message, const std::vector<modes::Seat>& seats) {
  message.Clear();
  for (const modes::Seat& seat : seats) (*message.add_seats() = wire::encode(seat)).clear_name();
}

void fill(pb::Configure& message, const modes::Mode& mode, const modes::Rules& rules) {
  message.set_mode(std::string(mode.name));
  *message.mutable_rules() = wire::encode(rules);
}

/// A string field that is not valid UTF-8 would make the server refuse the whole message.
std::string typed(const std::string& text) { return text::clean_text(text, wire::max_chat_characters); }

}  // namespace

void Session::request(const std::function<void(pb::ClientMessage&)>& fill) {
  pb::ClientMessage message;
  fill(message);
  const bool ends_play = message.has_leave() || message.has_restart() || message.has_stop();
  if (ends_play && match_ && may_send_input()) match_->send_all_input();
  // While resuming, a refusal must be able to mean only that the seat is gone.
  if (status_ != Status::reconnecting || !message.enter().resume_token().empty()) connection_.send(message);
  if (message.has_leave()) connection_.send_barrier(context_.now);
}

void Session::enter(const Entry& entry, const std::function<void(pb::Enter&)>& choose_room) {
  request([&](pb::ClientMessage& message) {
    pb::Enter& enter = *message.mutable_enter();
    fill(*enter.mutable_seats(), entry.seats);
    enter.set_password(typed(entry.password));
    enter.set_takes_over(entry.takes_over);
    choose_room(enter);
  });
}

void Session::create_room(const modes::Mode& mode, const modes::Rules& rules, const Entry& entry,
                          bool unlisted) {
  enter(entry, [&](pb::Enter& message) {
    fill(*message.mutable_create()->mutable_game(), mode, rules);
    message.mutable_create()->set_unlisted(unlisted);
  });
}

void Session::join_room(const std::string& code, const Entry& entry) {
  enter(entry, [&](pb::Enter& message) { message.set_code(typed(code)); });
}

void Session::quick_play(const modes::Mode& mode, const Entry& entry) {
  enter(entry, [&](pb::Enter& message) { message.set_quick_play_mode(std::string(mode.name)); });
}

void Session::queue_ranked(const Entry& entry) {
  enter(entry, [](pb::Enter& message) { message.mutable_ranked(); });
}

void Session::leave_room() {
  if (status_ == Status::reconnecting) return close("You left the room while the connection was down.");
  request([](pb::ClientMessage& message) { message.mutable_leave(); });
}

void Session::set_seats(const std::vector<modes::Seat>& seats) {
  request([&](pb::ClientMessage& message) { fill(*message.mutable_seats(), seats); });
}

void Session::set_ready(bool ready) {
  request([&](pb::ClientMessage& message) { message.set_ready(ready); });
}

void Session::configure(const modes::Mode& mode, const modes::Rules& rules) {
  request([&](pb::ClientMessage& message) { fill(*message.mutable_configure(), mode, rules); });
}

void Session::say(const std::string& text) {
  request([&](pb::ClientMessage& message) { message.set_chat(typed(text)); });
}

void Session::rename(const std::string& name) {
  request([&](pb::ClientMessage& message) { message.set_rename(typed(name)); });
}

std::shared_ptr<const platformer::Level> Session::level(const std::string& name) {
  if (const auto known = levels_.find(name); known != levels_.end()) return known->second;
  if (levels_.size() >= max_kept_levels) levels_.clear();
  request([&](pb::ClientMessage& message) { message.set_level_request(name); });
  return levels_[name];
}

}  // namespace stackrun::session
