// Signs players in. Whatever the database does, each gets in, and under a name that is nobody else's. Only a
// paired device needs it to be readable.
#pragma once

#include <atomic>
#include <memory>
#include <unordered_map>

#include "server/rooms/storage.hpp"
#include "server/store/devices.hpp"
#include "server/store/options.hpp"
#include "server/store/sanction_list.hpp"
#include "server/store/worker.hpp"

namespace stackrun::store {

/// It must outlive the worker, and the sanctions and paired keys must outlive it.
class SignInService {
 public:
  SignInService(const SanctionList& sanctions, const PairedKeys& paired_keys)
      : sanctions_(sanctions), paired_keys_(paired_keys) {}

  /// Any thread may call it.
  std::future<rooms::SignInResult> sign_in(Worker& worker, rooms::SignInRequest request, Options options);

 private:
  struct Attempt;

  void post_look_up(Worker& worker, const std::shared_ptr<Attempt>& attempt, bool may_write);
  void post_registration(Worker& worker, const std::shared_ptr<Attempt>& attempt);
  void look_up(Database& database, Attempt& attempt);
  bool allow_new_profile(const Options& options, const std::string& address);
  void finish(Attempt& attempt);

  const SanctionList& sanctions_;
  const PairedKeys& paired_keys_;
  std::atomic<unsigned> names_numbered_ = 0;
  // Only the worker uses these.
  std::int64_t hour_ = 0;
  std::unordered_map<std::string, int> new_profiles_this_hour_;  ///< By address.
};

}  // namespace stackrun::store
