#include "server/rooms/held_seats.hpp"

namespace stackrun::rooms {

void HeldSeats::publish(const std::string& code, std::vector<Entry> entries) {
  const std::scoped_lock lock(mutex_);
  entries.empty() ? void(by_room_.erase(code)) : void(by_room_[code] = std::move(entries));
}

std::optional<pb::HeldSeat> HeldSeats::find(const std::string& identity, net::Time now) const {
  const std::scoped_lock lock(mutex_);
  const Entry* best = nullptr;
  for (const auto& [code, entries] : by_room_) {
    for (const Entry& entry : entries) {
      if (entry.identity == identity && entry.until > (best != nullptr ? best->until : now)) best = &entry;
    }
  }
  if (best == nullptr) return std::nullopt;
  pb::HeldSeat seat = best->seat;
  seat.set_seconds_left((best->until - now) / std::chrono::seconds(1));
  return seat;
}

}  // namespace stackrun::rooms
