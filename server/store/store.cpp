#include "server/store/store.hpp"

#include <fmt/format.h>

#include "common/text/clean.hpp"
#include "common/wire/protocol.hpp"
#include "server/store/ids.hpp"
#include "server/store/matches.hpp"
#include "server/store/moderation.hpp"
#include "server/store/opening.hpp"
#include "server/store/pairing.hpp"
#include "server/store/queries.hpp"
#include "server/store/ratings.hpp"
#include "server/store/series.hpp"
#include "server/store/sign_in_service.hpp"

namespace stackrun::store {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::milliseconds lock_timeout = 3s;
constexpr std::chrono::seconds longest_sanction = 24h * 365 * 100;
/// What a commit and its sync cost, which follow the work that is timed.
constexpr net::Time commit_cpu = 1ms;
constexpr std::size_t max_unsaved_bytes = 64 * 1024 * 1024;

pb::Receipt failed_receipt(const std::string& cause) {
  pb::Receipt receipt;
  receipt.set_failure("The match was not saved: " + cause + ".");
  return receipt;
}

/// The work, with the time that it takes charged to the payer, if there is one.
template <class Work>
auto charged_to(rooms::SharePtr payer, Work work) {
  return [payer = std::move(payer), work = std::move(work)](Database& database) {
    const net::Time start = net::steady_now();
    auto result = work(database);
    const net::Time end = net::steady_now();
    if (payer) payer->charge_cpu(end, end - start);
    return result;
  };
}

}  // namespace

struct Store::Parts {
  Parts(const std::filesystem::path& data_dir, Options first_options)
      : options(std::move(first_options)),
        sign_in_service(sanctions, paired_keys),
        database(open_database(data_dir, options)),
        series_count(last_count(*database, "series")),
        worker(load_memory_copies(), options.own_thread) {}

  Database& load_memory_copies() {
    paired_keys.load(*database);
    for (const Sanction& sanction : read_sanctions(*database)) sanctions.replace(sanction.target, sanction);
    return *database;
  }

  Options current_options() {
    const std::lock_guard lock(options_mutex);
    return options;
  }

  /// Runs `work` on the worker. The future holds what `finish` gives or throws, which gets the result and the
  /// cause of a failure, if any.
  template <class Work, class Finish>
  auto submit(Priority priority, std::size_t bytes, Work work, const Finish& finish) {
    using Result = std::invoke_result_t<Work, Database&>;
    struct State {
      Result result{};
      std::promise<std::invoke_result_t<Finish, Result, std::string>> promise;
    };
    const auto state = std::make_shared<State>();
    auto future = state->promise.get_future();
    const auto settle = [state, finish](const std::string& failure) {
      try {
        state->promise.set_value(finish(std::move(state->result), failure));
      } catch (const std::runtime_error&) {
        state->promise.set_exception(std::current_exception());
      }
    };
    worker.post(priority,
                {.run = [state, work = std::move(work)](Database& open) { state->result = work(open); },
                 .finish = settle,
                 .bytes = bytes,
                 .lock_timeout = lock_timeout});
    return future;
  }

  template <class Work>
  auto wait_for(Priority priority, Work work) {
    const auto finish = [](auto result, const std::string& failure) {
      if (!failure.empty()) throw std::runtime_error("That could not be done: " + failure + ".");
      return result;
    };
    return submit(priority, 0, std::move(work), finish).get();
  }

  /// Gives what `work` does with the identity's profile, or nothing if it has none.
  template <class Work>
  auto change_profile(const std::string& identity, Work work) {
    return wait_for(Priority::write, [&](Database& open) {
      const std::optional<Profile> profile = find_profile(open, identity);
      return profile ? std::optional(work(open, *profile)) : std::nullopt;
    });
  }

  /// Tries it again after each write that succeeds, until it does too.
  void write_later(const std::function<void(Database&)>& work) {
    const auto finish = [this, work](const std::string& failure) {
      if (!failure.empty()) write_later(work);
    };
    worker.defer({.run = work, .finish = finish, .lock_timeout = lock_timeout});
  }

  /// The work of storing whatever the list holds for the target when the work runs.
  auto saving_of(const Target& target) {
    return [this, target](Database& open) {
      write_sanction(open, target, sanctions.find(target, options.unix_time()));
      return true;
    };
  }

  pb::Receipt receipt_or_failure(pb::Receipt receipt, const std::string& failure) {
    if (failure.empty()) return receipt;
    ++failed_saves;
    return failed_receipt(failure);
  }

  void redact(const std::string& identity, const std::string& name, bool erased) {
    redactions.add(identity, {name, erased, static_cast<std::uint64_t>(series_count + 1) << 32});
  }

  Options options;  ///< Only its limits change, and those are guarded by the mutex.
  std::mutex options_mutex;
  SanctionList sanctions;
  std::mutex sanction_changes;
  PairedKeys paired_keys;
  SignInService sign_in_service;
  Redactions redactions;
  UnsavedParts unsaved_parts{max_unsaved_bytes};
  std::atomic<std::int64_t> failed_saves = 0;
  std::unique_ptr<Database> database;
  std::atomic<std::int64_t> series_count;
  Worker worker;  ///< Last, so that its jobs end while all that they use is still there.
};

Store::Store(const std::filesystem::path& data_dir, const Options& options) {
  try {
    parts_ = std::make_unique<Parts>(data_dir, options);
  } catch (const std::exception& error) {
    throw std::runtime_error(
        fmt::format("Cannot open {}: {}.", Database::utf8_of(data_dir / database_file_name), error.what()));
  }
}

Store::~Store() = default;

std::future<rooms::SignInResult> Store::sign_in(rooms::SignInRequest request) {
  return parts_->sign_in_service.sign_in(parts_->worker, std::move(request), parts_->current_options());
}

std::future<pb::Receipt> Store::store(rooms::PlayedMatch match) {
  if (!worth_keeping(match)) return rooms::ready_future(failed_receipt("it was stopped too soon"));
  Parts& parts = *parts_;
  parts.redactions.apply(match);
  const MatchKey key{match.series.id, match.setup.round};
  const std::size_t offset = match.replay.offset;
  const std::size_t bytes = match.replay.bytes.size();
  const auto finish = [&parts, key, offset, last = !match.running](pb::Receipt receipt,
                                                                   const std::string& failure) {
    if (failure.empty() || last) parts.unsaved_parts.drop(key, offset);
    if (!failure.empty() && last && offset > 0)
      parts.write_later([key](Database& open) { stop_match(open, key); });
    return parts.receipt_or_failure(std::move(receipt), failure);
  };
  PartList replay = parts.unsaved_parts.add(key, std::exchange(match.replay, {}));
  rooms::SharePtr payer = match.payer;
  if (payer) payer->charge_cpu(net::steady_now(), commit_cpu);
  auto save = [options = parts.current_options(), match = std::move(match), replay = std::move(replay)](
                  Database& database) { return save_match(database, options, match, replay); };
  return parts.submit(Priority::write, bytes, charged_to(std::move(payer), std::move(save)), finish);
}

std::uint64_t Store::new_series_id() { return make_id(++parts_->series_count); }

std::future<pb::Receipt> Store::store_forfeit(rooms::Series series) {
  parts_->redactions.apply(series);
  auto save = [now = parts_->options.unix_time(), series = std::move(series)](Database& database) {
    return save_forfeit(database, series, now);
  };
  return parts_->submit(Priority::write, 0, std::move(save),
                        std::bind_front(&Parts::receipt_or_failure, parts_.get()));
}

std::future<int> Store::rating_of(const std::string& identity) {
  if (identity.empty()) return rooms::ready_future(rooms::first_rating);
  const auto promise = std::make_shared<std::promise<int>>();
  const auto rating = std::make_shared<int>(rooms::first_rating);
  const Job read{
      .run =
          [identity, rating](Database& database) {
            if (const auto profile = find_profile(database, identity))
              *rating = stored_rating(database, profile->id);
          },
      .finish = [promise, rating](const std::string& /*failure*/) { promise->set_value(*rating); }};
  std::future<int> result = promise->get_future();
  // An empty write ends after all earlier ones. Reading after it works even if writing does not.
  Worker& worker = parts_->worker;
  worker.post(Priority::write,
              {.run = [](Database& /*database*/) {},
               .finish = [&worker,
                          read](const std::string& /*failure*/) { worker.post(Priority::urgent_read, read); },
               .lock_timeout = lock_timeout});
  return result;
}

std::future<pb::Answer> Store::answer(const pb::Query& query, const std::string& identity,
                                      rooms::SharePtr payer) {
  auto look_up = [query, identity, now = parts_->options.unix_time()](Database& database) {
    return answer_query(database, query, identity, now);
  };
  const auto finish = [](pb::Answer answer, const std::string& failure) {
    return failure.empty() ? std::move(answer)
                           : failed_answer("The server cannot look that up: " + failure + ".");
  };
  return parts_->submit(Priority::read, 0, charged_to(std::move(payer), std::move(look_up)), finish);
}

std::future<pb::Answer> Store::change_devices(rooms::DeviceChange change) {
  Parts& parts = *parts_;
  const bool only_reads = change.query.has_pair() && !change.query.pair().confirmed();
  const auto finish = [on_key_moved = change.on_key_moved](DeviceOutcome outcome,
                                                           const std::string& failure) {
    if (!failure.empty()) return failed_answer("Nothing was changed: " + failure + ".");
    for (const std::string& key : outcome.moved_keys) on_key_moved(key);
    return std::move(outcome.answer);
  };
  rooms::SharePtr payer = std::move(change.payer);
  auto apply = [&parts, change = std::move(change), now = parts.options.unix_time()](Database& database) {
    DeviceOutcome outcome = apply_device_change(database, change, parts.sanctions, now);
    if (outcome.answer.pairing().done()) {
      parts.paired_keys.add(change.key);
      parts.paired_keys.add(change.offering_key);
    }
    return outcome;
  };
  return parts.submit(only_reads ? Priority::read : Priority::write, 0,
                      charged_to(std::move(payer), std::move(apply)), finish);
}

bool Store::run_pending() { return parts_->worker.run_turn(); }

std::int64_t Store::failed_saves() const { return parts_->failed_saves; }

void Store::set_limits(const Options& options) {
  const std::lock_guard lock(parts_->options_mutex);
  parts_->options.replay_budget_bytes = options.replay_budget_bytes;
  parts_->options.max_matches = options.max_matches;
  parts_->options.max_profiles = options.max_profiles;
  parts_->options.new_profiles_per_address_per_hour = options.new_profiles_per_address_per_hour;
}

std::vector<Store::NamedProfile> Store::profiles_named(const std::string& name) {
  return parts_->wait_for(Priority::urgent_read, [&](Database& database) {
    std::vector<NamedProfile> profiles;
    std::ranges::transform(identities_named(database, name), std::back_inserter(profiles),
                           [&](const std::string& identity) {
                             return NamedProfile{identity, find_profile(database, identity).value().name};
                           });
    return profiles;
  });
}

std::string Store::identity_of(const std::string& fingerprint) {
  return parts_->wait_for(Priority::urgent_read,
                          [&](Database& database) { return current_identity(database, fingerprint); });
}

std::optional<pb::Answer::Profile> Store::profile_of(const std::string& identity) {
  pb::Query query;
  query.mutable_profile();
  const pb::Answer answer = parts_->wait_for(Priority::urgent_read, [&](Database& database) {
    return answer_query(database, query, identity, parts_->options.unix_time());
  });
  return answer.has_profile() ? std::optional(answer.profile()) : std::nullopt;
}

std::int64_t Store::profile_count() {
  return parts_->wait_for(Priority::urgent_read, [](Database& database) {
    return database.number("SELECT profiles FROM totals").value();
  });
}

int Store::remove_records(const std::string& identity, std::optional<std::int64_t> leaderboard_id) {
  const auto remove = [&](Database& database, const Profile& profile) {
    return delete_records(database, profile, leaderboard_id);
  };
  return parts_->change_profile(identity, remove).value_or(0);
}

bool Store::remove_rating(const std::string& identity) {
  return parts_->change_profile(identity, delete_rating).value_or(false);
}

std::optional<std::string> Store::remove_name(const std::string& identity) {
  std::optional<std::string> name = parts_->change_profile(identity, delete_name);
  if (name) parts_->redact(identity, *name, false);
  return name;
}

std::optional<int> Store::erase(const std::string& identity) {
  const std::optional<int> replays_kept = parts_->change_profile(identity, delete_profile);
  if (replays_kept) parts_->redact(identity, erased_name, true);
  return replays_kept;
}

int Store::erase_guest(const std::string& name) {
  return parts_->wait_for(Priority::write, [&](Database& database) { return delete_guest(database, name); });
}

Store::Imposed Store::impose(const Target& target, const std::string& reason,
                             std::optional<std::chrono::seconds> duration) {
  // An empty identity is every guest's.
  if (target.subject.empty()) throw std::runtime_error("A ban or a mute needs an identity or an address.");
  if (duration && (*duration <= 0s || *duration > longest_sanction)) {
    throw std::runtime_error("A ban or a mute lasts from one second to 100 years, or until it is lifted.");
  }
  Sanction sanction{.target = target, .reason = text::clean_text(reason, wire::max_chat_characters)};
  if (duration) sanction.until_unix_time = parts_->options.unix_time() + duration->count();
  if (target.by == By::identity) {
    const auto look_up = [&](Database& database) { return find_profile(database, target.subject); };
    const auto name_of = [](const std::optional<Profile>& profile, const std::string& /*failure*/) {
      return profile ? profile->name : "";
    };
    sanction.name = parts_->submit(Priority::urgent_read, 0, look_up, name_of).get();
  }

  const std::lock_guard one_at_a_time(parts_->sanction_changes);
  parts_->sanctions.replace(target, sanction);
  const auto finish = [&](bool /*saved*/, const std::string& failure) {
    if (!failure.empty()) parts_->write_later(parts_->saving_of(target));
    return Imposed{sanction, failure};
  };
  return parts_->submit(Priority::write, 0, parts_->saving_of(target), finish).get();
}

bool Store::lift(const Target& target) {
  const std::lock_guard one_at_a_time(parts_->sanction_changes);
  const std::optional<Sanction> lifted = parts_->sanctions.find(target, parts_->options.unix_time());
  if (!lifted) return false;
  parts_->sanctions.replace(target, std::nullopt);
  try {
    return parts_->wait_for(Priority::write, parts_->saving_of(target));
  } catch (const std::runtime_error&) {
    parts_->sanctions.replace(target, lifted);
    parts_->write_later(parts_->saving_of(target));
    throw;
  }
}

std::vector<Sanction> Store::sanctions() { return parts_->sanctions.in_force(parts_->options.unix_time()); }

}  // namespace stackrun::store
