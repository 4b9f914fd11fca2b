#include "server/store/sign_in_service.hpp"

#include "server/rooms/names.hpp"
#include "server/store/profiles.hpp"
#include "server/store/ratings.hpp"

namespace stackrun::store {

struct SignInService::Attempt {
  rooms::SignInRequest request;
  rooms::SignInResult result;  ///< Until it has a name, none is known to be the player's to use.
  bool needs_write = false;
  std::promise<rooms::SignInResult> promise;
};

std::future<rooms::SignInResult> SignInService::sign_in(Worker& worker, rooms::SignInRequest request,
                                                        bool muted) {
  request.name = rooms::plain_name(request.name);
  if (request.bot) request.identity.clear();
  const auto attempt = std::make_shared<Attempt>();
  attempt->request = std::move(request);
  attempt->result.muted = muted;
  std::future<rooms::SignInResult> result = attempt->promise.get_future();
  post_look_up(worker, attempt, true);
  return result;
}

void SignInService::post_look_up(Worker& worker, const std::shared_ptr<Attempt>& attempt, bool may_write) {
  attempt->result.name.clear();
  const auto run = [this, attempt](Database& database) { look_up(database, *attempt); };
  const auto then = [this, &worker, attempt, may_write](const std::string& failure) {
    if (may_write && failure.empty() && attempt->needs_write) return post_registration(worker, attempt);
    finish(*attempt);
  };
  worker.post(Priority::urgent_read, {.run = run, .finish = then});
}

void SignInService::post_registration(Worker& worker, const std::shared_ptr<Attempt>& attempt) {
  const auto run = [this, attempt](Database& database) {
    const std::string& name = attempt->request.name;
    if (const std::optional<Profile> profile =
            register_profile(database, options_, attempt->request.identity, name)) {
      attempt->result.name = profile->name;
    } else {
      attempt->result.name = is_free(database, name, std::nullopt) ? name : "";
    }
  };
  // After a failure the name is looked up afresh, since somebody may have taken it meanwhile.
  const auto then = [this, &worker, attempt](const std::string& failure) {
    failure.empty() ? finish(*attempt) : post_look_up(worker, attempt, false);
  };
  worker.post(Priority::write, {.run = run, .finish = then});
}

/// Settles as much as reading can, which is all that a guest or a returning player needs.
void SignInService::look_up(Database& database, Attempt& attempt) {
  const rooms::SignInRequest& request = attempt.request;
  if (const std::optional<Profile> profile = find_profile(database, request.identity)) {
    attempt.result.rating = rating_of(database, profile->id);
    attempt.result.name = name_for(database, *profile, request.name);
    attempt.needs_write =
        attempt.result.name != profile->name || options_.unix_time() - profile->last_seen > seconds_per_day;
  } else {
    if (is_free(database, request.name, std::nullopt)) attempt.result.name = request.name;
    attempt.needs_write = !request.identity.empty() && allow_new_profile(request.address);
  }
}

/// Gives whether the address may have one more profile, so that nobody can take all the names at once.
bool SignInService::allow_new_profile(const std::string& address) {
  constexpr std::size_t max_addresses = 50'000;
  if (const std::int64_t hour = options_.unix_time() / 3600; hour != hour_) {
    hour_ = hour;
    new_profiles_this_hour_.clear();
  }
  if (new_profiles_this_hour_.size() >= max_addresses && !new_profiles_this_hour_.contains(address))
    return false;
  int& count = new_profiles_this_hour_[address];
  if (count >= options_.new_profiles_per_address_per_hour) return false;
  ++count;
  return true;
}

void SignInService::finish(Attempt& attempt) {
  if (attempt.result.name.empty()) {
    // No profile's number begins with 0.
    attempt.result.name =
        rooms::numbered_name(attempt.request.name, "0" + std::to_string(++names_numbered_ % 100'000));
  }
  attempt.promise.set_value(attempt.result);
}

}  // namespace stackrun::store
