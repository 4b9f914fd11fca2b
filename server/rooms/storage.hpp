// What rooms ask of storage.
#pragma once

#include <atomic>
#include <future>
#include <string>
#include <vector>

#include "common/modes/referee.hpp"
#include "proto/records.pb.h"
#include "server/rooms/series.hpp"

namespace stackrun::rooms {

struct SignInRequest {
  std::string identity;  ///< Empty for a guest, who gets no profile.
  std::string name;      ///< The one asked for, already cleaned.
  std::string address;
  bool bot = false;  ///< A program, which gets no profile either.
};

struct SignInResult {
  std::string refusal;  ///< One sentence for somebody who is banned; otherwise empty.
  std::string name;     ///< As asked for, or with a number if that one belongs to another identity.
  bool muted = false;
  int rating = 1500;
};

struct PlayedMatch {
  modes::Setup setup;
  std::vector<modes::Standing> standings;
  /// By seat. Empty for a guest, a bot and any but the first seat of a connection.
  std::vector<std::string> identities;
  Series series;          ///< As it stands after this round.
  bool finished = false;  ///< Otherwise it was stopped, and has no result.
  int ticks = 0;
  std::uint64_t hash = 0;  ///< Of all worlds at the end.
  std::string replay;
};

/// Any loop may call it. It never makes one wait, and its futures never throw.
class Storage {
 public:
  virtual ~Storage() = default;
  virtual std::future<SignInResult> sign_in(SignInRequest request) = 0;
  virtual std::uint64_t new_series_id() = 0;
  virtual std::future<pb::Receipt> store(PlayedMatch match) = 0;
  /// For a series that has finished between two rounds.
  virtual std::future<pb::Receipt> store_forfeit(Series series) = 0;
  /// `identity` is that of whoever asks.
  virtual std::future<pb::Answer> answer(const pb::Query& query, const std::string& identity) = 0;
};

template <class T>
std::future<T> ready_future(T value) {
  std::promise<T> promise;
  promise.set_value(std::move(value));
  return promise.get_future();
}

/// Keeps nothing, for simulations and tests.
class NullStorage : public Storage {
 public:
  std::future<SignInResult> sign_in(SignInRequest request) override {
    return ready_future(SignInResult{.name = request.name});
  }

  std::uint64_t new_series_id() override { return ++series_started_; }
  std::future<pb::Receipt> store(PlayedMatch /*match*/) override { return not_stored(); }
  std::future<pb::Receipt> store_forfeit(Series /*series*/) override { return not_stored(); }
  std::future<pb::Answer> answer(const pb::Query& /*query*/, const std::string& /*identity*/) override {
    pb::Answer answer;
    answer.set_failure(keeps_nothing);
    return ready_future(answer);
  }

 private:
  static constexpr const char* keeps_nothing = "This server keeps no records.";

  static std::future<pb::Receipt> not_stored() {
    pb::Receipt receipt;
    receipt.set_failure(keeps_nothing);
    return ready_future(receipt);
  }

  std::atomic<std::uint64_t> series_started_ = 0;
};

}  // namespace stackrun::rooms
