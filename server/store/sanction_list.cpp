#include "server/store/sanction_list.hpp"

#include <fmt/chrono.h>

namespace stackrun::store {
namespace {

bool holds(const Sanction& sanction, std::int64_t unix_time) {
  return !sanction.until_unix_time || unix_time < *sanction.until_unix_time;
}

}  // namespace

std::string refusal_for(const Sanction& ban) {
  std::string text = ban.target.by == By::newcomers
                         ? "New players from your address are banned from this server"
                         : "You are banned from this server";
  if (ban.until_unix_time) {
    text += fmt::format(" until {:%Y-%m-%d %H:%M} UTC",
                        fmt::gmtime(static_cast<std::time_t>(*ban.until_unix_time)));
  }
  return text + (ban.reason.empty() ? "." : ": " + ban.reason);
}

void write_sanction(Database& database, const Target& target, const std::optional<Sanction>& sanction) {
  database.run(
      "DELETE FROM sanctions WHERE until <= unix_time_now() OR (penalty, subject_kind, subject) = (?, ?, ?)",
      target.penalty, target.by, target.subject);
  if (!sanction) return;
  database.run("INSERT INTO sanctions VALUES (?, ?, ?, ?, ?, ?)", target.penalty, target.by, target.subject,
               sanction->name, sanction->reason, sanction->until_unix_time);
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

void SanctionList::replace(const Target& target, std::optional<Sanction> sanction) {
  const std::tuple key{target.penalty, target.by, target.subject};
  const std::lock_guard lock(mutex_);
  sanctions_.erase(key);
  if (sanction) sanctions_[key] = *std::move(sanction);
}

std::optional<Sanction> SanctionList::find(const Target& target, std::int64_t unix_time) const {
  const std::lock_guard lock(mutex_);
  const auto found = sanctions_.find({target.penalty, target.by, target.subject});
  if (found == sanctions_.end() || !holds(found->second, unix_time)) return std::nullopt;
  return found->second;
}

std::vector<Sanction> SanctionList::in_force(std::int64_t unix_time) const {
  const std::lock_guard lock(mutex_);
  std::vector<Sanction> found;
  for (const auto& [key, sanction] : sanctions_) {
    if (holds(sanction, unix_time)) found.push_back(sanction);
  }
  return found;
}

rooms::SignInResult SanctionList::check(const rooms::SignInRequest& request, bool newcomer,
                                        std::int64_t unix_time) const {
  const auto first = [&](Penalty penalty) {
    std::optional<Sanction> found = find({penalty, By::identity, request.identity}, unix_time);
    if (!found) found = find({penalty, By::address, request.address}, unix_time);
    if (!found && newcomer) found = find({penalty, By::newcomers, request.address}, unix_time);
    return found;
  };
  const std::optional<Sanction> ban = first(Penalty::ban);
  return {.refusal = ban ? refusal_for(*ban) : "", .muted = first(Penalty::mute).has_value()};
}

}  // namespace stackrun::store
