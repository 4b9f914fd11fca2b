#include "server/store/sign_in_service.hpp"

#include "server/rooms/names.hpp"
#include "server/store/name_keys.hpp"
#include "server/store/profiles.hpp"

namespace stackrun::store {

struct SignInService::Attempt {
  rooms::SignInRequest request;  ///< Looking up puts the profile's identity and name in place of a device's.
  Options options;
  Device device;                   ///< As it asked, and with no identity until that has been looked up.
  bool asks_for_new_name = false;  ///< It is a paired device, and asked for another name the last time.
  std::string name;                ///< Until it is set, none is known to be the player's to use.
  bool newcomer = true;            ///< Until a profile is found, so that a ban holds if nothing can be read.
  bool needs_write = false;
  std::promise<rooms::SignInResult> promise;
};

std::future<rooms::SignInResult> SignInService::sign_in(Worker& worker, rooms::SignInRequest request,
                                                        Options options) {
  if (rooms::SignInResult result = sanctions_.check(request, false, options.unix_time());
      !result.refusal.empty() && !paired_keys_.may_contain(request.identity)) {
    return rooms::ready_future(std::move(result));
  }
  request.name = rooms::plain_name(request.name);
  const auto attempt = std::make_shared<Attempt>();
  attempt->device = {.key = request.identity, .asked_name = request.name};
  attempt->request = std::move(request);
  attempt->options = std::move(options);
  std::future<rooms::SignInResult> result = attempt->promise.get_future();
  post_look_up(worker, attempt, true);
  return result;
}

void SignInService::post_look_up(Worker& worker, const std::shared_ptr<Attempt>& attempt, bool may_write) {
  attempt->name.clear();
  const auto run = [this, attempt](Database& database) { look_up(database, *attempt); };
  const auto then = [this, &worker, attempt, may_write](const std::string& failure) {
    if (may_write && failure.empty() && attempt->needs_write) return post_registration(worker, attempt);
    finish(*attempt);
  };
  worker.post(Priority::urgent_read, {.run = run, .finish = then});
}

void SignInService::post_registration(Worker& worker, const std::shared_ptr<Attempt>& attempt) {
  const auto run = [attempt](Database& database) {
    const std::string& name = attempt->request.name;
    if (attempt->asks_for_new_name)
      database.run("UPDATE devices SET asked_name = ? WHERE key = ?", attempt->device.asked_name,
                   attempt->device.key);
    const auto profile = register_profile(database, attempt->options, attempt->request.identity, name);
    attempt->name = profile ? profile->name : free_name(database, name).value_or("");
  };
  // After a failure the name is looked up afresh, since somebody may have taken it meanwhile.
  const auto then = [this, &worker, attempt](const std::string& failure) {
    failure.empty() ? finish(*attempt) : post_look_up(worker, attempt, false);
  };
  worker.post(Priority::write, {.run = run, .finish = then});
}

/// Settles as much as reading can, which is all that a guest or a returning player needs.
void SignInService::look_up(Database& database, Attempt& attempt) {
  rooms::SignInRequest& request = attempt.request;
  const std::int64_t now = attempt.options.unix_time();
  const std::optional<Device> paired = find_device(database, attempt.device.key);
  request.identity = attempt.device.identity = paired ? paired->identity : attempt.device.key;
  attempt.asks_for_new_name = paired && paired->asked_name != attempt.device.asked_name;
  if (!sanctions_.check(request, false, now).refusal.empty()) return;
  const std::string identity = request.bot ? "" : request.identity;
  if (const std::optional<Profile> profile = find_profile(database, identity)) {
    attempt.newcomer = false;
    // Otherwise each device would undo the others' renames.
    if (paired && !attempt.asks_for_new_name && !request.renaming) request.name = profile->name;
    attempt.name = name_for(database, *profile, request.name);
    attempt.needs_write = attempt.asks_for_new_name || attempt.name != profile->name ||
                          now - profile->last_seen > seconds_per_day;
  } else {
    attempt.name = free_name(database, request.name).value_or("");
    attempt.needs_write = !identity.empty() && sanctions_.check(request, true, now).refusal.empty() &&
                          allow_new_profile(attempt.options, request.address);
  }
}

/// Gives whether the address may have one more profile, so that nobody can take all the names at once.
bool SignInService::allow_new_profile(const Options& options, const std::string& address) {
  constexpr std::size_t max_addresses = 50'000;
  if (const std::int64_t hour = options.unix_time() / 3600; hour != hour_) {
    hour_ = hour;
    new_profiles_this_hour_.clear();
  }
  if (new_profiles_this_hour_.size() >= max_addresses && !new_profiles_this_hour_.contains(address))
    return false;
  int& count = new_profiles_this_hour_[address];
  if (count >= options.new_profiles_per_address_per_hour) return false;
  ++count;
  return true;
}

void SignInService::finish(Attempt& attempt) {
  rooms::SignInResult result =
      sanctions_.check(attempt.request, attempt.newcomer, attempt.options.unix_time());
  // As its own key, it would escape its profile's ban, or get back into a profile that it was removed from.
  if (attempt.device.identity.empty() && paired_keys_.may_contain(attempt.device.key))
    result.refusal = "The server cannot look up this device's profile just now. Try again in a moment.";
  if (result.refusal.empty()) {
    result.identity = attempt.request.identity;
    // No profile's number begins with 0.
    result.name = !attempt.name.empty()
                      ? attempt.name
                      : rooms::numbered_name(visible_name(attempt.device.asked_name),
                                             "0" + std::to_string(++names_numbered_ % 100'000));
    result.name_keys = name_keys(result.name);
  }
  attempt.promise.set_value(std::move(result));
}

}  // namespace stackrun::store
