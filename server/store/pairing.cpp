#include "server/store/pairing.hpp"

#include <fmt/format.h>

#include "server/rooms/names.hpp"
#include "server/rooms/refusal.hpp"
#include "server/store/devices.hpp"
#include "server/store/profiles.hpp"
#include "server/store/queries.hpp"
#include "server/store/ratings.hpp"

namespace stackrun::store {
namespace {

struct StoredRating {
  std::int64_t profile_id = 0;
  std::int64_t duels = 0;
  int rating = 0;
};

/// The ratings of those of two profiles that have one, with the one that stays first. Which of them showed
/// the code makes no difference, so nobody can choose a rating.
std::vector<StoredRating> ratings_by_precedence(Database& database, const Profile& from,
                                                const Profile& into) {
  std::vector<StoredRating> ratings;
  for (Rows row = database.rows("SELECT profile_id, wins + losses + draws AS duels FROM ratings"
                                " WHERE profile_id IN (?, ?) ORDER BY duels DESC, rating",
                                from.id, into.id);
       row.next();) {
    const std::int64_t id = row["profile_id"].getInt64();
    ratings.push_back({id, row["duels"].getInt64(), stored_rating(database, id)});
  }
  return ratings;
}

std::string rating_phrase(const StoredRating& rating) {
  return fmt::format("{}, from {} duel{}", rating.rating, rating.duels, rating.duels == 1 ? "" : "s");
}

void describe_merge(Database& database, const Profile& from, const Profile& into,
                    pb::Answer::Pairing& pairing) {
  if (from.matches_played > 0) {
    pairing.add_consequences(fmt::format(
        "{}'s matches and records go to {} for good. Of two records on a leaderboard, the better stays.",
        from.name, into.name));
  }
  const std::vector<StoredRating> ratings = ratings_by_precedence(database, from, into);
  if (ratings.size() == 2) {
    pairing.add_consequences(fmt::format("Only one rating can stay: {}. The other is deleted: {}.",
                                         rating_phrase(ratings[0]), rating_phrase(ratings[1])));
  } else if (!ratings.empty() && ratings[0].profile_id == from.id) {
    pairing.add_consequences(fmt::format("The rating goes too: {}.", rating_phrase(ratings[0])));
  }
  pairing.add_consequences(fmt::format("The name {} is given up.", from.name));
}

void merge_profile(Database& database, const Profile& from, const Profile& into) {
  const std::vector<StoredRating> ratings = ratings_by_precedence(database, from, into);
  if (ratings.size() == 2) database.run("DELETE FROM ratings WHERE profile_id = ?", ratings[1].profile_id);
  database.run(
      "DELETE FROM records WHERE profile_id IN (?1, ?2) AND EXISTS (SELECT 1 FROM records AS better"
      " WHERE better.profile_id IN (?1, ?2) AND better.leaderboard_id = records.leaderboard_id"
      " AND (+better.cost, better.match_id, better.seat) < (records.cost, records.match_id, records.seat))",
      from.id, into.id);
  // What is left behind, such as the second seat in a match that both played, goes with the profile.
  for (const char* const table : {"ratings", "records", "seats", "entrants", "removed_names"}) {
    database.run(fmt::format("UPDATE OR IGNORE {} SET profile_id = ? WHERE profile_id = ?", table), into.id,
                 from.id);
  }
  database.run(
      "UPDATE profiles SET first_seen = min(first_seen, ?3),"
      " matches_played = matches_played + ?4 - (SELECT count(*) FROM seats WHERE profile_id = ?1),"
      " permanent = permanent OR (SELECT permanent FROM profiles WHERE id = ?1) WHERE id = ?2",
      from.id, into.id, from.first_seen, from.matches_played);
  remove_profile(database, from.id);
}

DeviceOutcome pair_device(Database& database, const rooms::DeviceChange& change,
                          const std::string& own_identity, const std::string& identity) {
  const std::optional<Profile> into = find_profile(database, identity);
  if (!into) throw rooms::Refusal("The other device has no profile yet. Play a match on it first.");
  if (identity == own_identity) throw rooms::Refusal("This device already plays as that profile.");
  if (device_count(database, identity) >= max_devices) {
    throw rooms::Refusal(
        fmt::format("That profile has all the {} devices that it may. Remove some first.", max_devices));
  }
  DeviceOutcome outcome;
  pb::Answer::Pairing& pairing = *outcome.answer.mutable_pairing();
  pairing.set_name(into->name);
  const std::optional<Profile> from = find_profile(database, own_identity);
  const bool merges = from && device_count(database, own_identity) == 1;
  if (merges) {
    describe_merge(database, *from, *into, pairing);
  } else if (from) {
    pairing.add_consequences(
        fmt::format("{}'s matches, records and rating stay with its other devices.", from->name));
  }
  if (!change.query.pair().confirmed()) return outcome;

  if (!find_device(database, change.offering_key))
    write_device(database, {change.offering_key, identity, rooms::plain_name(into->name)});
  write_device(database, {change.key, identity, rooms::plain_name(change.asked_name)});
  if (merges) merge_profile(database, *from, *into);
  pairing.set_done(true);
  outcome.moved_keys = {change.key};
  return outcome;
}

}  // namespace

pb::Answer::Devices describe_devices(Database& database, const std::string& identity) {
  pb::Answer::Devices devices;
  devices.set_count(device_count(database, identity));
  devices.set_max_count(max_devices);
  return devices;
}

DeviceOutcome apply_device_change(Database& database, const rooms::DeviceChange& change,
                                  const SanctionList& sanctions, std::int64_t unix_time) {
  const auto unsanctioned_identity = [&](const std::string& key) {
    std::string identity = identity_of_key(database, key);
    for (const Penalty penalty : {Penalty::ban, Penalty::mute}) {
      if (sanctions.find({penalty, By::identity, identity}, unix_time))
        throw rooms::Refusal("The devices of a profile that is banned or muted cannot change.");
    }
    return identity;
  };
  try {
    const std::string identity = unsanctioned_identity(change.key);
    if (change.query.has_pair())
      return pair_device(database, change, identity, unsanctioned_identity(change.offering_key));
    DeviceOutcome outcome{.moved_keys = release_devices(database, identity, change.key)};
    *outcome.answer.mutable_devices() = describe_devices(database, identity);
    return outcome;
  } catch (const rooms::Refusal& refusal) {
    return {failed_answer(refusal.what())};
  }
}

}  // namespace stackrun::store
