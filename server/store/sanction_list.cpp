#include "server/store/sanction_list.hpp"

#include <fmt/chrono.h>

namespace stackrun::store {
namespace {

bool holds(const Sanction& sanction, std::int64_t unix_time) {
  return !sanction.until_unix_time || unix_time < *sanction.until_unix_time;
}

}  // namespace

std::string refusal_for(const Sanction& ban) {
  std::string text = "You are banned from this server";
  if (ban.until_unix_time) {
    text += fmt::format(" until {:%Y-%m-%d %H:%M} UTC",
                        fmt::gmtime(static_cast<std::time_t>(*ban.until_unix_time)));
  }
  return text + (ban.reason.empty() ? "." : ": " + ban.reason);
}

void write_sanction(Database& database, const Sanction& sanction) {
  const Target& target = sanction.target;
  database.run("REPLACE INTO sanctions VALUES (?, ?, ?, ?, ?, ?)", target.penalty, target.by, target.subject,
               sanction.name, sanction.reason, sanction.until_unix_time);
}

bool erase_sanction(Database& database, const Target& target, std::int64_t unix_time) {
  database.run("DELETE FROM sanctions WHERE until <= ?", unix_time);
  return database.run("DELETE FROM sanctions WHERE penalty = ? AND subject_kind = ? AND subject = ?",
                      target.penalty, target.by, target.subject) > 0;
}

std::vector<Sanction> read_sanctions(Database& database) {
  std::vector<Sanction> sanctions;
  for (Rows row = database.rows("SELECT * FROM sanctions"); row.next();) {
    sanctions.push_back(
        {.target = {.penalty = static_cast<Penalty>(row["penalty"].getInt()),
                    .by = static_cast<By>(row["subject_kind"].getInt()),
                    .subject = row["subject"].getString()},
         .reason = row["reason"].getString(),
         .until_unix_time = row["until"].isNull() ? std::nullopt : std::optional(row["until"].getInt64()),
         .name = row["name"].getString()});
  }
  return sanctions;
}

void SanctionList::assign(const std::vector<Sanction>& sanctions) {
  decltype(sanctions_) fresh;
  for (const Sanction& sanction : sanctions) {
    fresh[{sanction.target.penalty, sanction.target.by, sanction.target.subject}] = sanction;
  }
  const std::lock_guard lock(mutex_);
  sanctions_.swap(fresh);
}

std::vector<Sanction> SanctionList::in_force(std::int64_t unix_time) const {
  const std::lock_guard lock(mutex_);
  std::vector<Sanction> found;
  for (const auto& [key, sanction] : sanctions_) {
    if (holds(sanction, unix_time)) found.push_back(sanction);
  }
  return found;
}

rooms::SignInResult SanctionList::check(const rooms::SignInRequest& request, std::int64_t unix_time) const {
  const std::lock_guard lock(mutex_);
  const auto find = [&](Penalty penalty) -> const Sanction* {
    for (const By by : {By::identity, By::address}) {
      const auto found =
          sanctions_.find({penalty, by, by == By::identity ? request.identity : request.address});
      if (found != sanctions_.end() && holds(found->second, unix_time)) return &found->second;
    }
    return nullptr;
  };
  const Sanction* ban = find(Penalty::ban);
  return {.refusal = ban ? refusal_for(*ban) : "", .muted = find(Penalty::mute) != nullptr};
}

}  // namespace stackrun::store
