// Everything that a server remembers, in one SQLite database in its data folder.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/rooms/storage.hpp"
#include "server/store/options.hpp"
#include "server/store/sanction.hpp"

namespace stackrun::store {

/// Works on one thread of its own. Any thread may call it.
class Store final : public rooms::Storage {
 public:
  /// Makes the folder and the database if need be, and brings an older database up to date. Throws
  /// std::runtime_error, with one sentence, if it cannot.
  explicit Store(const std::filesystem::path& data_dir, const Options& options = {});
  /// Saves what is queued, for five seconds at most.
  ~Store() override;

  /// Does some of what is queued, in a store with no thread of its own. Gives whether its file may have
  /// changed.
  bool run_pending();

  std::future<rooms::SignInResult> sign_in(rooms::SignInRequest request) override;
  std::uint64_t new_series_id() override;
  std::future<pb::Receipt> store(rooms::PlayedMatch match) override;
  std::future<pb::Receipt> store_forfeit(rooms::Series series) override;
  std::future<int> rating_of(const std::string& identity) override;
  std::future<pb::Answer> answer(const pb::Query& query, const std::string& identity,
                                 rooms::SharePtr payer) override;
  std::future<pb::Answer> change_devices(rooms::DeviceChange change) override;

  /// Matches, or parts of them, that could not be saved since the start.
  std::int64_t failed_saves() const;
  /// Takes the bounds on size from `options`.
  void set_limits(const Options& options);

  // For the operator. These wait for the disk, so never call them on an event loop. They throw
  // std::runtime_error, with one sentence, if the database fails, and have then changed nothing.

  struct NamedProfile {
    std::string identity;
    std::string name;
  };
  /// Every profile whose name is this one or looks like it. A numbered name such as "Ann#7" is found too.
  std::vector<NamedProfile> profiles_named(const std::string& name);
  /// The identity that a fingerprint stands for: itself, unless it is that of a paired device.
  std::string identity_of(const std::string& fingerprint);
  /// None if the identity has no profile.
  std::optional<pb::Answer::Profile> profile_of(const std::string& identity);
  std::int64_t profile_count();

  /// From one leaderboard, or from all. Gives how many went.
  int remove_records(const std::string& identity, std::optional<std::int64_t> leaderboard_id);
  /// Gives whether there was one.
  bool remove_rating(const std::string& identity);
  /// The profile can never use that name again. Gives its new, numbered one, or nothing without a profile.
  std::optional<std::string> remove_name(const std::string& identity);
  /// Deletes the profile and all that is kept of it, but no ban or mute. Gives how many replays with its name
  /// stay because they hold somebody else's record, or nothing without a profile.
  std::optional<int> erase(const std::string& identity);

  /// The same for all who played under exactly this name as a guest or a program. Gives how many matches had
  /// it.
  int erase_guest(const std::string& name);

  struct Imposed {
    Sanction sanction;
    std::string failure;  ///< Why it is not on the disk yet, as a clause. It is in force all the same.
  };
  /// Counts from the next sign-in, and replaces one of the same kind on the same subject. With no
  /// `duration` it lasts until it is lifted.
  Imposed impose(const Target& target, const std::string& reason,
                 std::optional<std::chrono::seconds> duration);
  /// Gives whether there was one.
  bool lift(const Target& target);
  /// Those in force.
  std::vector<Sanction> sanctions();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Copies the data folder into the folder `target`, which must be new or empty and can then serve as a data
/// folder itself. A server may be running. Throws std::runtime_error, with one sentence, and then leaves
/// no half-made copy.
void backup(const std::filesystem::path& data_dir, const std::filesystem::path& target);

}  // namespace stackrun::store
