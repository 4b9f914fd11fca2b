#include "server/rooms/roster.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "common/wire/convert.hpp"
#include "common/wire/protocol.hpp"
#include "server/rooms/names.hpp"

namespace stackrun::rooms {
namespace {

std::string numbered(const std::string& name, int number) {
  return with_suffix(name, fmt::format(" {}", number));
}

/// Names come from the member, so that a second seat cannot pose as somebody else.
std::string seat_name(const Member& member, int index) {
  return index == 0 ? member.name : numbered(member.name, index + 1);
}

Refusal no_places_left(const Share& share) {
  return Refusal(
      fmt::format("Your address has all the {} places in rooms that it may, with those of lost connections.",
                  share.limit(Resource::place)));
}

}  // namespace

bool Member::holds(int seat) const {
  return std::ranges::any_of(seats, [&](const MemberSeat& own) { return own.in_match == seat; });
}

Member& Roster::add(const Peer& peer, std::string resume_token, net::Time now) {
  if (size() >= max_members) throw Refusal("That room has no space, even to watch.");
  Lease place = peer.share()->lease(Resource::place);
  if (!place) {
    peer.share()->log_limit(now, "places in rooms");
    throw no_places_left(*peer.share());
  }
  Member& member = members_.emplace_back(Member{.thin = peer.thin(),
                                                .id = MemberId{++last_id_},
                                                .name = unused_name(peer.profile()),
                                                .identity = peer.identity(),
                                                .resume_token = std::move(resume_token),
                                                .profile_name = peer.profile().name,
                                                .name_keys = peer.profile().name_keys,
                                                .share = peer.share(),
                                                .places = std::move(place),
                                                .bot = peer.hello().bot(),
                                                .house_bot = peer.house_bot()});
  clients_ += member.house_bot ? 0 : 1;
  if (host_ == MemberId::nobody && !member.house_bot) host_ = member.id;
  return member;
}

void Roster::update_profile(Member& member) {
  const SignInResult& profile = member.peer->profile();
  member.name = unused_name(profile, member.id);
  member.identity = profile.identity;
  member.profile_name = profile.name;
  member.name_keys = profile.name_keys;
  for (int index = 0; index < std::ssize(member.seats); ++index)
    member.seats[index].seat.name = seat_name(member, index);
}

std::string Roster::unused_name(const SignInResult& profile, MemberId asker) const {
  std::set<std::string_view> taken;
  for (const Member& member : members_) {
    if (member.id == asker) continue;
    taken.insert(member.name);
    if (std::ranges::find_first_of(member.name_keys, profile.name_keys) != member.name_keys.end())
      taken.insert(profile.name);
  }
  std::string name = profile.name;
  for (int number = 2; taken.contains(name); ++number) name = numbered(profile.name, number);
  return name;
}

void Roster::erase_removed() {
  std::erase_if(members_, [](const Member& member) { return member.removed; });
  clients_ = static_cast<int>(std::ranges::count(members_, false, &Member::house_bot));
  if (std::ranges::count(members_, host_, &Member::id) > 0) return;
  const auto successor = std::ranges::min_element(members_, {}, [](const Member& member) {
    return std::tuple(member.house_bot, member.peer == nullptr, member.bot);
  });
  host_ = successor == members_.end() ? MemberId::nobody : successor->id;
}

void Roster::seat(Member& member, const pb::Seats& wanted, int max_seats, int teams) {
  if (wanted.seats_size() > wire::max_seats_per_connection) {
    throw Refusal(fmt::format("A connection may hold at most {} seats.", wire::max_seats_per_connection));
  }
  if (seats_taken() - std::ssize(member.seats) + wanted.seats_size() > max_seats) {
    throw Refusal(fmt::format("That room is full: it has {} seats.", max_seats), pb::SEATS_TAKEN);
  }
  std::vector<modes::Seat> seats;
  for (const pb::Seat& message : wanted.seats()) seats.push_back(wire::decode(message));
  if (!member.places.resize(std::max(wanted.seats_size(), 1))) throw no_places_left(*member.share);

  member.seats.resize(std::min(member.seats.size(), seats.size()));
  for (int index = 0; index < std::ssize(seats); ++index) {
    modes::Seat& seat = seats[index];
    const bool is_new = index == std::ssize(member.seats);
    seat.name = seat_name(member, index);
    seat.bot = member.bot;
    if (seat.team == modes::any_team || seat.team >= teams) {
      seat.team = is_new ? smallest_team(teams) : member.seats[index].seat.team;
    }
    if (is_new) member.seats.emplace_back();
    member.seats[index].seat = std::move(seat);
  }
}

int Roster::smallest_team(int teams) const {
  std::vector<int> sizes(std::max(teams, 1));
  for (const Member& member : members_) {
    for (const MemberSeat& own : member.seats) ++sizes[own.seat.team];
  }
  return static_cast<int>(std::ranges::min_element(sizes) - sizes.begin());
}

void Roster::assign_teams(int teams) {
  int assigned = 0;
  for (Member& member : members_) {
    for (MemberSeat& own : member.seats) own.seat.team = assigned++ % std::max(teams, 1);
  }
}

bool Roster::is_seated(const std::string& identity) const {
  return std::ranges::any_of(members_, [&](const Member& member) {
    return member.peer && member.identity == identity && !member.seats.empty();
  });
}

const Member* Roster::host_member() const {
  const auto found = std::ranges::find(members_, host_, &Member::id);
  return found == members_.end() ? nullptr : &*found;
}

void Roster::prefer_seated_host() {
  if (const Member* host = host_member(); host == nullptr || !host->seats.empty()) return;
  const auto player = std::ranges::find_if(
      members_, [](const Member& member) { return member.peer && !member.seats.empty() && !member.bot; });
  if (player != members_.end()) host_ = player->id;
}

void Roster::set_host(const Member& member) {
  if (member.house_bot) throw Refusal("A bot cannot host.");
  host_ = member.id;
}

Member& Roster::find(std::uint32_t id) {
  const auto found = std::ranges::find(members_, MemberId{id}, &Member::id);
  if (found == members_.end() || found->removed) throw Refusal("That player is not in the room.");
  return *found;
}

Member* Roster::member_in_seat(int seat) {
  const auto found = std::ranges::find_if(members_, [&](const Member& member) { return member.holds(seat); });
  return found == members_.end() ? nullptr : &*found;
}

int Roster::seats_taken() const {
  std::size_t count = 0;
  for (const Member& member : members_) count += member.seats.size();
  return static_cast<int>(count);
}

int Roster::spectators() const {
  return static_cast<int>(
      std::ranges::count_if(members_, [](const Member& member) { return member.seats.empty(); }));
}

SharePtr Roster::main_share() const {
  std::map<const Share*, std::size_t> weights;
  SharePtr main;
  for (const Member& member : members_) {
    if (member.house_bot) continue;
    const std::size_t weight = weights[member.share.get()] += 1 + max_members * member.seats.size();
    if (weight > weights[main.get()]) main = member.share;
  }
  return main;
}

void Roster::charge_cpu(net::Time now, net::Time spent) const {
  for (const Member& member : members_) {
    if (!member.house_bot) member.share->charge_cpu(now, spent / clients_);
  }
}

void Roster::announce(const std::string& text) {
  pb::ServerMessage message;
  message.mutable_chat()->set_text(text);
  send_to_all(message);
}

void Roster::send_to_all(const pb::ServerMessage& message) {
  const std::string frame = wire::frame_of(message);
  for (Member& member : members_) {
    if (member.peer) member.peer->send_frame(frame);
  }
}

}  // namespace stackrun::rooms
