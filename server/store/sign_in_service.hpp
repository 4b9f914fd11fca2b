// Signs visitors in. Whatever the database does, each gets in, and under a name that is nobody else's.
#pragma once

#include <atomic>
#include <memory>
#include <unordered_map>

#include "server/rooms/storage.hpp"
#include "server/store/options.hpp"
#include "server/store/worker.hpp"

namespace stackrun::store {

/// It must outlive the worker, and the options must outlive it.
class SignInService {
 public:
  explicit SignInService(const Options& options) : options_(options) {}

  /// Any thread may call it.
  std::future<rooms::SignInResult> receive(Worker& worker, rooms::SignInRequest visitor, bool muted);

 private:
  struct Visit;

  void post_look_up(Worker& worker, const std::shared_ptr<Visit>& visit, bool may_write);
  void post_enrolment(Worker& worker, const std::shared_ptr<Visit>& visit);
  void look_up(Database& database, Visit& visit);
  bool count_newcomer(const std::string& address);
  void let_in(Visit& visit);

  const Options& options_;
  std::atomic<unsigned> guests_numbered_ = 0;
  // Only the worker uses these.
  std::int64_t hour_ = 0;
  std::unordered_map<std::string, int> newcomers_this_hour_;  ///< By address.
};

}  // namespace stackrun::store
