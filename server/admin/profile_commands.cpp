// The commands that show and remove what the server keeps of a player.
#include <fmt/chrono.h>

#include "common/core/tick.hpp"
#include "common/modes/catalog.hpp"
#include "server/admin/command_groups.hpp"
#include "server/admin/subject.hpp"
#include "server/store/store.hpp"

namespace stackrun::admin {
namespace {

struct FoundProfile {
  std::string identity;
  pb::Answer::Profile profile;

  std::string label() const { return profile.name() + " (" + identity + ")"; }
};

std::runtime_error no_profile() {
  return std::runtime_error(
      "That player has no profile, but `admin erase-guest NAME` takes a name out of the match lists.");
}

FoundProfile find_profile(const Context& context, const Request& request) {
  const std::string identity = find_player(context.server, request.subject).identity;
  const auto profile = identity.empty() ? std::nullopt : context.server.store().profile_of(identity);
  if (!profile) throw no_profile();
  return {identity, *profile};
}

void disconnect(const Context& context, const FoundProfile& found, const std::string& reason) {
  context.server.execute(
      {.kind = rooms::AdminAction::Kind::kick, .identity = found.identity, .text = reason});
}

std::string record_line(const pb::Answer::Profile::Best& best) {
  const pb::Board& board = best.board();
  const modes::Mode* const mode = modes::find_mode(board.mode());
  const std::int64_t score = best.record().score();
  const bool timed = mode != nullptr && mode->metric == modes::Metric::time_ticks;
  std::string line = fmt::format(
      "leaderboard {:<5}  {:%F}  {:>10}  {}", board.id(), fmt::gmtime(std::time_t{best.record().unix_time()}),
      timed ? fmt::format("{:.2f} s", static_cast<double>(score) / ticks_per_second) : std::to_string(score),
      board.mode());
  for (const std::string& detail :
       {board.level(), board.variant(), std::string(board.retired() ? "retired" : "")}) {
    if (!detail.empty()) line += ", " + detail;
  }
  return line + "\n";
}

std::string list_records(const Context& context, const Request& request) {
  const FoundProfile found = find_profile(context, request);
  const pb::Rating& rating = found.profile.rating();
  std::string text = found.label() + "\n";
  text += rating.wins() + rating.losses() + rating.draws() == 0
              ? "no rating\n"
              : fmt::format("rating {}: {} won, {} lost, {} drawn\n", rating.rating(), rating.wins(),
                            rating.losses(), rating.draws());
  for (const pb::Answer::Profile::Best& best : found.profile.bests()) text += record_line(best);
  return found.profile.bests().empty() ? text + "no records\n" : text;
}

std::string remove_record(const Context& context, const Request& request) {
  const FoundProfile found = find_profile(context, request);
  const int count = context.server.store().remove_records(
      found.identity, request.leaderboard_id == 0 ? std::nullopt : std::optional(request.leaderboard_id));
  if (count == 0) throw std::runtime_error("There is no such record; `admin records` lists them.");
  return logged(fmt::format("Removed {} record{} of {}.", count, count == 1 ? "" : "s", found.label()));
}

std::string remove_rating(const Context& context, const Request& request) {
  const FoundProfile found = find_profile(context, request);
  if (!context.server.store().remove_rating(found.identity))
    throw std::runtime_error("That player has no rating.");
  return logged("Removed the rating of " + found.label() + ".");
}

std::string remove_name(const Context& context, const Request& request) {
  const FoundProfile found = find_profile(context, request);
  disconnect(context, found, "The server's operator removed your name. Choose another in Settings.");
  const std::optional<std::string> name = context.server.store().remove_name(found.identity);
  if (!name) throw no_profile();
  return logged("Removed the name of " + found.label() + ", who is now " + *name + ".");
}

std::string erase_profile(const Context& context, const Request& request) {
  const FoundProfile found = find_profile(context, request);
  disconnect(context, found, "The server's operator erased your profile.");
  const std::optional<int> replays_kept = context.server.store().erase(found.identity);
  if (!replays_kept) throw no_profile();
  // The name stays out of the log, which outlasts the profile.
  std::string report = logged("Erased the profile of " + found.identity + ".");
  if (*replays_kept == 0) return report;
  return report +
         fmt::format("Replays that stay with their name, because they hold somebody else's record: {}.\n",
                     *replays_kept);
}

std::string erase_guest(const Context& context, const Request& request) {
  const int matches = context.server.store().erase_guest(request.subject);
  if (matches == 0)
    throw std::runtime_error("No guest or program has a stored match under exactly that name.");
  return logged(fmt::format("Erased a guest's name from {} match{}.", matches, matches == 1 ? "" : "es"));
}

}  // namespace

std::vector<Command> profile_commands() {
  using enum Argument;
  return {{"records", "Shows a player's rating and records", {who}, list_records},
          {"remove-record", "Takes a player off one leaderboard, or all", {who, leaderboard}, remove_record},
          {"remove-rating", "Takes a player off the ratings", {who}, remove_rating},
          {"remove-name", "Disconnects a player and takes their name away", {who}, remove_name},
          {"erase", "Disconnects a player and deletes their profile", {who}, erase_profile},
          {"erase-guest", "Takes a guest's or a program's name out of stored matches", {who}, erase_guest}};
}

}  // namespace stackrun::admin
