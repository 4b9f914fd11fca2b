#include "tools/sim/soak/hoarder.hpp"

#include "common/modes/catalog.hpp"

namespace stackrun::sim {

void Hoarder::update() {
  constexpr int members_per_room = 12;
  if (session_) {
    session_->update(server_.now());
    const pb::RoomState* room = session_->room();
    if (room == nullptr && session_->take_notices().empty()) return;
    code_ = room != nullptr && room->members_size() < members_per_room ? room->code() : "";
    line_.connection->cut();
    session_.reset();
  }
  if (places_to_ask_ <= 0) return;
  const session::Entry entry{
      .seats = std::vector(wire::max_seats_per_connection, modes::Seat{.team = modes::any_team})};
  places_to_ask_ -= wire::max_seats_per_connection;
  session_.emplace(server_.dialer(line_), session::SessionOptions{.name = "Hoarder"}, server_.now());
  code_.empty() ? session_->create_room(modes::race, {}, entry) : session_->join_room(code_, entry);
}

}  // namespace stackrun::sim
