// Who a connection is: signing in, renaming, and pairing its device with another's profile.
#include "common/text/clean.hpp"
#include "common/wire/protocol.hpp"
#include "server/rooms/peer.hpp"

namespace stackrun::rooms {
namespace {

// In seconds of the rate limit. A rename is told to the whole room.
constexpr int rename_cost = 10;
constexpr int device_change_cost = 2;

}  // namespace

void Peer::ask_for_name(const std::string& name) {
  const std::string cleaned = text::clean_text(name, wire::max_name_characters);
  hello_.set_name(cleaned.empty() ? "Player" : cleaned);
}

void Peer::sign_in(bool renaming) {
  const std::string key = link().identity();
  // Before storage is asked, so that no move falls between the two.
  if (!key.empty()) key_moved_ = services_.key_watch->watch(key);
  signing_in_ =
      house_bot_ ? ready_future(SignInResult{.name = hello_.name(), .identity = key})
                 : services_.storage->sign_in({key, hello_.name(), link().address(), hello_.bot(), renaming});
}

/// Gives whether messages may be read, which they may not while storage is deciding who the peer is.
bool Peer::finish_storage_work(net::Time now) {
  if (status_ != Status::open) return false;
  if (changing_devices_.valid()) {
    if (!is_ready(changing_devices_)) return false;
    finish_device_change();
  }
  if (signing_in_.valid()) {
    if (!is_ready(signing_in_)) return false;
    finish_sign_in(now);
  }
  if (key_moved_ && *key_moved_)
    disconnect("This device was removed from its profile, or was paired with another in a second window.");
  return status_ == Status::open;
}

void Peer::finish_device_change() {
  const pb::Answer answer = changing_devices_.get();
  send_answer(answer, device_query_id_);
  if (!answer.pairing().done()) return;
  withdraw_pairing_code();
  sign_in(false);
}

void Peer::finish_sign_in(net::Time now) {
  SignInResult result = signing_in_.get();
  if (!result.refusal.empty()) return disconnect(result.refusal, Drop::refused);
  result.muted = result.muted || profile_.muted;  // The operator may have been quicker than storage.
  profile_ = std::move(result);
  if (!welcomed_) return send_welcome(now);
  profile_changed_ = true;
  pb::ServerMessage reply;
  reply.mutable_renamed()->set_name(profile_.name);
  reply.mutable_renamed()->set_asked_name(hello_.name());
  send(reply);
}

void Peer::send_welcome(net::Time now) {
  welcomed_ = true;
  ++services_.metrics->players;

  pb::ServerMessage reply;
  pb::Welcome& welcome = *reply.mutable_welcome();
  welcome.set_server_version(services_.version);
  welcome.set_name(profile_.name);
  welcome.set_has_profile(!identity().empty());
  welcome.set_can_pause(services_.can_pause);
  welcome.set_serves_page(services_.serves_page);
  welcome.set_web_address(services_.web_address);
  if (!identity().empty() && !hello_.bot() && !thin()) {
    if (const auto seat = services_.held_seats->find(identity(), now)) *welcome.mutable_held_seat() = *seat;
  }
  send(reply);
}

void Peer::require_profile_change(int cost, net::Time now) {
  if (profile_.muted) throw Refusal("You cannot change your profile while you are muted on this server.");
  require_cpu_share(now);
  if (!profile_rate_limit_.take(now, cost))
    throw Refusal("You are changing your profile too quickly. Wait a few seconds.");
}

void Peer::require_device_change(net::Time now) {
  if (identity().empty() || hello_.bot() || thin())
    throw Refusal("Guests and programs have no profile, so they cannot pair devices.");
  require_profile_change(device_change_cost, now);
}

void Peer::rename(const std::string& name, net::Time now) {
  require_profile_change(rename_cost, now);
  ask_for_name(name);
  sign_in(true);
}

void Peer::offer_pairing_code(const pb::Query& query, net::Time now) {
  require_device_change(now);
  withdraw_pairing_code();
  pairing_code_ = services_.pairing_codes->offer(link().identity(), services_.entropy, now);
  pb::Answer answer;
  answer.mutable_pairing_code()->set_code(pairing_code_);
  answer.mutable_pairing_code()->set_seconds_left(PairingCodes::lifetime.count());
  send_answer(answer, query.id());
}

void Peer::withdraw_pairing_code() {
  if (!pairing_code_.empty()) services_.pairing_codes->withdraw(std::exchange(pairing_code_, {}));
}

void Peer::pair(const pb::Query& query, net::Time now) {
  require_device_change(now);
  // Otherwise a rating could be carried off before it had taken a loss.
  services_.open_duels->require_none(identity());
  const auto use = query.pair().confirmed() ? PairingCodes::Use::spend : PairingCodes::Use::look;
  change_devices(query,
                 services_.pairing_codes->offering_key(query.pair().code(), use, link().address(), now));
}

void Peer::change_devices(const pb::Query& query, std::string offering_key) {
  device_query_id_ = query.id();
  changing_devices_ = services_.storage->change_devices(
      {.query = query,
       .key = link().identity(),
       .asked_name = hello_.name(),
       .offering_key = std::move(offering_key),
       .on_key_moved = std::bind_front(&KeyWatch::report_move, services_.key_watch),
       .payer = share_});
}

}  // namespace stackrun::rooms
