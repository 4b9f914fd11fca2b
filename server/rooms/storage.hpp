// What rooms ask of storage.
#pragma once

#include <future>
#include <string>
#include <vector>

#include "common/modes/referee.hpp"
#include "proto/records.pb.h"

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
  bool ranked = false;    ///< A duel from the ranked queue, which moves both ratings.
  bool unlisted = false;  ///< Played in a room that is unlisted or has a password.
  bool finished = false;  ///< Otherwise it was stopped, and has no result.
  int ticks = 0;
  std::uint64_t hash = 0;  ///< Of all worlds at the end.
  std::string replay;
};

/// Any loop may call it. It never makes one wait, and its futures never throw.
class Storage {
 public:
  virtual ~Storage() = default;
  virtual std::future<SignInResult> sign_in(SignInRequest visitor) = 0;
  virtual std::future<pb::Receipt> store(PlayedMatch match) = 0;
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
  std::future<SignInResult> sign_in(SignInRequest visitor) override {
    return ready_future(SignInResult{.name = visitor.name});
  }

  std::future<pb::Receipt> store(PlayedMatch /*match*/) override {
    pb::Receipt receipt;
    receipt.set_failure(keeps_nothing);
    return ready_future(receipt);
  }

  std::future<pb::Answer> answer(const pb::Query& /*query*/, const std::string& /*identity*/) override {
    pb::Answer answer;
    answer.set_failure(keeps_nothing);
    return ready_future(answer);
  }

 private:
  static constexpr const char* keeps_nothing = "This server keeps no records.";
};

}  // namespace stackrun::rooms
