// What rooms ask of storage.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <string>
#include <vector>

#include "common/modes/referee.hpp"
#include "common/wire/recording_part.hpp"
#include "proto/records.pb.h"
#include "server/rooms/series.hpp"
#include "server/rooms/share.hpp"

namespace stackrun::rooms {

inline constexpr int first_rating = 1500;

struct SignInRequest {
  std::string identity;  ///< The fingerprint of the device's key. Empty for a guest, who gets no profile.
  std::string name;      ///< The one asked for, already cleaned.
  std::string address;
  bool bot = false;  ///< A program, which gets no profile either.
  /// Otherwise a paired device that asks for the same name as last time gets the one that its profile has
  /// now.
  bool renaming = false;
};

struct SignInResult {
  std::string refusal;  ///< One sentence for somebody who is banned; otherwise empty.
  std::string name;     ///< As asked for, or with a number if that one belongs to another identity.
  /// Two names that share any of these look alike.
  std::vector<std::string> name_keys;
  bool muted = false;
  std::string identity;  ///< Whom the key plays as. All of a profile's devices get the same one.
};

struct DeviceChange {
  pb::Query query;  ///< A `pair` or a `remove_other_devices`.
  std::string key;  ///< The asker's.
  std::string asked_name;
  std::string offering_key;  ///< Of the device that showed the pairing code.
  /// Called on any thread, before the answer is ready, for each key that now plays as another identity.
  std::function<void(const std::string& key)> on_key_moved;
  SharePtr payer;
};

/// One seat of a match, beside what its setup and standing say.
struct SeatRecord {
  std::string identity;   ///< Empty for a guest, a bot and any but the first seat of a connection.
  bool too_fast = false;  ///< Its run is beyond any person's, and so sets no record.
};

/// A match as it now stands. A running one is stored again whenever a run finishes or its recording has grown
/// long, and a last time at its end. The series' id and the setup's round say which match it is.
struct PlayedMatch {
  modes::Setup setup;
  std::vector<modes::Standing> standings;
  std::vector<SeatRecord> seats;
  Series series;
  bool running = false;
  bool finished = false;  ///< Otherwise it is running or was stopped, and has no result.
  bool had_input = true;  ///< Somebody but the server's bots pressed a key.
  int ticks = 0;
  std::uint64_t hash = 0;      ///< Of all worlds at the end.
  wire::RecordingPart replay;  ///< What has been recorded since the match was last stored.
  SharePtr payer;              ///< Of the address with the most seats. Null in tests.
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
  /// After everything that has been stored before this call.
  virtual std::future<int> rating_of(const std::string& identity) = 0;
  /// `identity` is that of whoever asks, and `payer`, unless it is null, is charged the time that it takes.
  virtual std::future<pb::Answer> answer(const pb::Query& query, const std::string& identity,
                                         SharePtr payer) = 0;
  virtual std::future<pb::Answer> change_devices(DeviceChange change) = 0;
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
    return ready_future(SignInResult{.name = request.name, .identity = request.identity});
  }

  std::uint64_t new_series_id() override { return ++series_started_; }
  std::future<pb::Receipt> store(PlayedMatch /*match*/) override { return not_stored(); }
  std::future<pb::Receipt> store_forfeit(Series /*series*/) override { return not_stored(); }
  std::future<int> rating_of(const std::string& /*identity*/) override { return ready_future(first_rating); }
  std::future<pb::Answer> answer(const pb::Query& /*query*/, const std::string& /*identity*/,
                                 SharePtr /*payer*/) override {
    return not_answered();
  }
  std::future<pb::Answer> change_devices(DeviceChange /*change*/) override { return not_answered(); }

 private:
  static constexpr const char* keeps_nothing = "This server keeps no records.";

  static std::future<pb::Answer> not_answered() {
    pb::Answer answer;
    answer.set_failure(keeps_nothing);
    return ready_future(answer);
  }

  static std::future<pb::Receipt> not_stored() {
    pb::Receipt receipt;
    receipt.set_failure(keeps_nothing);
    return ready_future(receipt);
  }

  std::atomic<std::uint64_t> series_started_ = 0;
};

}  // namespace stackrun::rooms
