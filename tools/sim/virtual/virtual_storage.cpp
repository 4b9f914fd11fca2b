#include "tools/sim/virtual/virtual_storage.hpp"

namespace stackrun::sim {
namespace {

template <class T>
std::future<T> completed(std::future<T> future) {
  future.wait();
  return future;
}

}  // namespace

std::future<rooms::SignInResult> VirtualStorage::sign_in(rooms::SignInRequest request) {
  return completed(inner().sign_in(std::move(request)));
}

std::future<pb::Receipt> VirtualStorage::store(rooms::PlayedMatch match) {
  match.payer = nullptr;  // A real store would charge it by the real clock.
  match.replay.append_to(running_replays_[match.series.id]);
  if (!match.running)
    played.push_back({match, std::move(running_replays_.extract(match.series.id).mapped())});
  return real != nullptr ? completed(real->store(std::move(match))) : rooms::ready_future(pb::Receipt{});
}

std::future<pb::Receipt> VirtualStorage::store_forfeit(rooms::Series series) {
  forfeits.push_back(series);
  return real != nullptr ? completed(real->store_forfeit(std::move(series)))
                         : rooms::ready_future(pb::Receipt{});
}

std::future<int> VirtualStorage::rating_of(const std::string& identity) {
  return completed(inner().rating_of(identity));
}

std::future<pb::Answer> VirtualStorage::answer(const pb::Query& query, const std::string& identity,
                                               rooms::SharePtr /*payer*/) {
  return completed(inner().answer(query, identity, nullptr));
}

std::future<pb::Answer> VirtualStorage::change_devices(rooms::DeviceChange change) {
  change.payer = nullptr;
  return completed(inner().change_devices(std::move(change)));
}

}  // namespace stackrun::sim
