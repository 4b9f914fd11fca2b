#include "server/store/sign_in_service.hpp"

#include "server/store/names.hpp"
#include "server/store/profiles.hpp"
#include "server/store/ratings.hpp"

namespace stackrun::store {

struct SignInService::Visit {
  rooms::SignInRequest visitor;
  rooms::SignInResult admission;  ///< Until it has a name, none is known to be the visitor's to use.
  bool needs_write = false;
  std::promise<rooms::SignInResult> promise;
};

std::future<rooms::SignInResult> SignInService::receive(Worker& worker, rooms::SignInRequest visitor,
                                                        bool muted) {
  visitor.name = plain_name(visitor.name);
  if (visitor.bot) visitor.identity.clear();
  const auto visit = std::make_shared<Visit>();
  visit->visitor = std::move(visitor);
  visit->admission.muted = muted;
  std::future<rooms::SignInResult> admission = visit->promise.get_future();
  post_look_up(worker, visit, true);
  return admission;
}

void SignInService::post_look_up(Worker& worker, const std::shared_ptr<Visit>& visit, bool may_write) {
  visit->admission.name.clear();
  const auto run = [this, visit](Database& database) { look_up(database, *visit); };
  const auto finish = [this, &worker, visit, may_write](const std::string& failure) {
    if (may_write && failure.empty() && visit->needs_write) return post_enrolment(worker, visit);
    let_in(*visit);
  };
  worker.post(Lane::urgent_read, {.run = run, .finish = finish});
}

void SignInService::post_enrolment(Worker& worker, const std::shared_ptr<Visit>& visit) {
  const auto run = [this, visit](Database& database) {
    const std::string& name = visit->visitor.name;
    if (const std::optional<Profile> profile = enrol(database, options_, visit->visitor.identity, name)) {
      visit->admission.name = profile->name;
    } else {
      visit->admission.name = is_free(database, name, std::nullopt) ? name : "";
    }
  };
  // After a failure the name is looked up afresh, since somebody may have taken it meanwhile.
  const auto finish = [this, &worker, visit](const std::string& failure) {
    failure.empty() ? let_in(*visit) : post_look_up(worker, visit, false);
  };
  worker.post(Lane::write, {.run = run, .finish = finish});
}

/// Settles as much as reading can, which is all that a guest or a returning player needs.
void SignInService::look_up(Database& database, Visit& visit) {
  const rooms::SignInRequest& visitor = visit.visitor;
  if (const std::optional<Profile> profile = find_profile(database, visitor.identity)) {
    visit.admission.rating = rating_of(database, profile->id);
    visit.admission.name = name_for(database, *profile, visitor.name);
    visit.needs_write =
        visit.admission.name != profile->name || options_.unix_time() - profile->last_seen > seconds_per_day;
  } else {
    if (is_free(database, visitor.name, std::nullopt)) visit.admission.name = visitor.name;
    visit.needs_write = !visitor.identity.empty() && count_newcomer(visitor.address);
  }
}

/// Gives whether the address may have one more profile, so that nobody can take all the names at once.
bool SignInService::count_newcomer(const std::string& address) {
  constexpr std::size_t max_addresses = 50'000;
  if (const std::int64_t hour = options_.unix_time() / 3600; hour != hour_) {
    hour_ = hour;
    newcomers_this_hour_.clear();
  }
  if (newcomers_this_hour_.size() >= max_addresses && !newcomers_this_hour_.contains(address)) return false;
  int& count = newcomers_this_hour_[address];
  if (count >= options_.new_profiles_per_address_per_hour) return false;
  ++count;
  return true;
}

void SignInService::let_in(Visit& visit) {
  if (visit.admission.name.empty()) {
    // No profile's number begins with 0.
    visit.admission.name =
        numbered_name(visit.visitor.name, "0" + std::to_string(++guests_numbered_ % 100'000));
  }
  visit.promise.set_value(visit.admission);
}

}  // namespace stackrun::store
