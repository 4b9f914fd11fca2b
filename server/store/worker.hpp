// The one thread that uses the database. Writes that wait together share a commit.
#pragma once

#include <array>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "server/store/database.hpp"

namespace stackrun::store {

/// Each has a bounded queue of its own, so that a flood of queries delays no sign-in and loses no result.
enum class Priority { urgent_read, write, read };

struct Job {
  /// A write may be rolled back and run again, so it must leave no trace outside the database and the job.
  std::function<void(Database&)> run;
  /// Called once: with nothing after the job has run, and a write is on the disk; or with a clause that says
  /// why not, such as "the disk is full". It must not throw.
  std::function<void(const std::string& failure)> finish;
  std::size_t bytes = 0;                      ///< The memory that it holds, if that is much.
  std::chrono::milliseconds lock_timeout{0};  ///< How long a write waits for another program's lock.
};

class Worker {
 public:
  /// The database must outlive the worker, and nobody else may use it meanwhile.
  explicit Worker(Database& database, bool own_thread = true);
  /// Jobs that are not done within five seconds fail.
  ~Worker();

  /// Any thread may call it, and a job too. If its queue is full, the job fails before this returns.
  void post(Priority priority, Job job);
  /// Posts a write once another has succeeded, or else when the worker stops. Any thread may call it.
  void defer(Job job);

  /// Runs one turn of each queue. Only for a worker with no thread. Gives whether anything was to be written.
  bool run_turn();

 private:
  using Clock = std::chrono::steady_clock;

  struct Queued {
    Job job;
    Clock::time_point posted;
  };
  struct Queue {
    std::deque<Queued> jobs;
    std::size_t bytes = 0;
  };

  void work();
  void post_deferred();
  bool wait_for_work();
  std::vector<Queued> take(Priority priority);
  bool out_of_time();
  void read(const std::vector<Queued>& batch);
  void write(std::vector<Queued> batch);
  void wait_again(std::vector<Queued> batch);
  void fail(const Job& job, const std::string& failure, const std::string& detail = {});

  Database& database_;

  std::mutex mutex_;
  std::condition_variable posted_;
  std::array<Queue, 3> queues_;  ///< By priority.
  std::vector<Job> deferred_;
  std::optional<Clock::time_point> stop_by_;
  Clock::time_point quiet_until_;  ///< No failure is logged before this.
  std::int64_t failures_unlogged_ = 0;

  std::thread thread_;
};

}  // namespace stackrun::store
