#include "server/store/store.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include "common/wire/protocol.hpp"
#include "common/wire/text.hpp"
#include "server/store/ids.hpp"
#include "server/store/matches.hpp"
#include "server/store/profiles.hpp"
#include "server/store/queries.hpp"
#include "server/store/sanction_list.hpp"
#include "server/store/schema.hpp"
#include "server/store/series.hpp"
#include "server/store/sign_in_service.hpp"
#include "server/store/worker.hpp"

namespace stackrun::store {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::milliseconds lock_timeout = 3s;
constexpr std::chrono::seconds longest_sanction = 24h * 365 * 100;

std::unique_ptr<Database> open_database(const std::filesystem::path& data_dir, SanctionList& sanctions) {
  const std::filesystem::path file = data_dir / database_file_name;
  try {
    std::filesystem::create_directories(data_dir);
    auto database = std::make_unique<Database>(file, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    if (sqlite3_db_readonly(database->connection().getHandle(), "main") == 1) {
      throw std::runtime_error("this user may not write to it");
    }
    database->connection().setBusyTimeout(static_cast<int>(lock_timeout.count()));
    prepare(*database);
    sanctions.assign(read_sanctions(*database));
    return database;
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("Cannot open {}: {}.", Database::utf8_of(file), error.what()));
  }
}

pb::Receipt failed_receipt(const std::string& cause) {
  pb::Receipt receipt;
  receipt.set_failure("The match was not saved: " + cause + ".");
  return receipt;
}

}  // namespace

struct Store::Parts {
  Parts(const std::filesystem::path& data_dir, Options limits)
      : options(std::move(limits)),
        sign_in_service(options),
        database(open_database(data_dir, sanctions)),
        series_count(last_count(*database, "series")),
        worker(*database) {}

  /// Runs `work` on the worker. The future holds what it gave, or else what `on_failure` gives or throws.
  template <class Work, class OnFailure>
  auto submit(Priority priority, std::size_t bytes, Work work, OnFailure on_failure) {
    using Result = std::invoke_result_t<Work, Database&>;
    struct State {
      Result result;
      std::promise<Result> promise;
    };
    const auto state = std::make_shared<State>();
    auto future = state->promise.get_future();
    const auto finish = [state, on_failure](const std::string& failure) {
      try {
        state->promise.set_value(failure.empty() ? std::move(state->result) : on_failure(failure));
      } catch (const std::runtime_error&) {
        state->promise.set_exception(std::current_exception());
      }
    };
    worker.post(priority,
                {.run = [state, work = std::move(work)](Database& open) { state->result = work(open); },
                 .finish = finish,
                 .bytes = bytes,
                 .lock_timeout = lock_timeout});
    return future;
  }

  template <class Work>
  auto wait_for(Priority priority, Work work) {
    const auto on_failure = [](const std::string& cause) -> std::invoke_result_t<Work, Database&> {
      throw std::runtime_error("That could not be done: " + cause + ".");
    };
    return submit(priority, 0, std::move(work), on_failure).get();
  }

  /// Removes any sanction on the target and adds `replacement`. Gives whether one was in force.
  bool replace_sanction(const Target& target, std::optional<Sanction> replacement) {
    const std::lock_guard one_at_a_time(sanction_changes);
    bool was_in_force = false;
    sanctions.assign(wait_for(Priority::write, [&](Database& open) {
      was_in_force = erase_sanction(open, target, options.unix_time());
      if (replacement) {
        const auto profile = target.by == By::identity ? find_profile(open, target.subject) : std::nullopt;
        if (profile) replacement->name = profile->name;
        write_sanction(open, *replacement);
      }
      return read_sanctions(open);
    }));
    return was_in_force;
  }

  const Options options;
  SanctionList sanctions;
  std::mutex sanction_changes;
  SignInService sign_in_service;
  std::unique_ptr<Database> database;
  std::atomic<std::int64_t> series_count;
  Worker worker;  ///< Last, so that its jobs end while all that they use is still there.
};

Store::Store(const std::filesystem::path& data_dir, const Options& options)
    : parts_(std::make_unique<Parts>(data_dir, options)) {}

Store::~Store() = default;

std::future<rooms::SignInResult> Store::sign_in(rooms::SignInRequest request) {
  rooms::SignInResult result = parts_->sanctions.check(request, parts_->options.unix_time());
  if (!result.refusal.empty()) return rooms::ready_future(std::move(result));
  return parts_->sign_in_service.sign_in(parts_->worker, std::move(request), result.muted);
}

std::future<pb::Receipt> Store::store(rooms::PlayedMatch match) {
  if (!worth_keeping(match)) return rooms::ready_future(failed_receipt("it was stopped too soon"));
  const std::size_t bytes = match.replay.size();
  auto save = [&options = parts_->options, match = std::move(match)](Database& database) {
    return save_match(database, options, match);
  };
  return parts_->submit(Priority::write, bytes, std::move(save), failed_receipt);
}

std::uint64_t Store::new_series_id() { return make_id(++parts_->series_count); }

std::future<pb::Receipt> Store::store_forfeit(rooms::Series series) {
  auto save = [&options = parts_->options, series = std::move(series)](Database& database) {
    return save_forfeit(database, series, options.unix_time());
  };
  return parts_->submit(Priority::write, 0, std::move(save), failed_receipt);
}

std::future<pb::Answer> Store::answer(const pb::Query& query, const std::string& identity) {
  return parts_->submit(
      Priority::read, 0,
      [query, identity, now = parts_->options.unix_time()](Database& database) {
        return answer_query(database, query, identity, now);
      },
      [](const std::string& cause) {
        return failed_answer("The server cannot look that up: " + cause + ".");
      });
}

std::optional<std::string> Store::identity_of(const std::string& name) {
  return parts_->wait_for(Priority::urgent_read,
                          [&](Database& database) { return identity_named(database, name); });
}

Sanction Store::impose(const Target& target, const std::string& reason,
                       std::optional<std::chrono::seconds> duration) {
  // An empty identity is every guest's.
  if (target.subject.empty()) throw std::runtime_error("A ban or a mute needs an identity or an address.");
  if (duration && (*duration <= 0s || *duration > longest_sanction)) {
    throw std::runtime_error("A ban or a mute lasts from one second to 100 years, or until it is lifted.");
  }
  Sanction sanction{.target = target, .reason = wire::clean_text(reason, wire::max_chat_characters)};
  if (duration) sanction.until_unix_time = parts_->options.unix_time() + duration->count();
  parts_->replace_sanction(target, sanction);
  return sanction;
}

bool Store::lift(const Target& target) { return parts_->replace_sanction(target, std::nullopt); }

std::vector<Sanction> Store::sanctions() { return parts_->sanctions.in_force(parts_->options.unix_time()); }

}  // namespace stackrun::store
