#include "server/store/worker.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>
#include <sqlite3.h>

namespace stackrun::store {
namespace {

using namespace std::chrono_literals;

struct QueueLimits {
  std::size_t queued_jobs;
  std::size_t jobs_per_turn;
};

constexpr std::array<QueueLimits, 3> queue_limits = {{{20'000, 1024}, {20'000, 256}, {2048, 4}}};
constexpr std::size_t max_queued_bytes = 128 * 1024 * 1024;
constexpr std::size_t bytes_per_turn = 4 * 1024 * 1024;

/// Reads are served between tries for a lock, so this is the most that a lock delays them.
constexpr int lock_wait_ms = 50;
constexpr auto shutdown_timeout = 5s;
constexpr auto error_log_interval = 30s;

constexpr const char* locked = "the database is locked";
constexpr const char* stopping = "the server is stopping";

/// What a player may be told.
std::string cause_of(const std::exception& error) {
  const auto* from_sqlite = dynamic_cast<const SQLite::Exception*>(&error);
  switch (from_sqlite ? from_sqlite->getErrorCode() & 0xFF : SQLITE_ERROR) {
    case SQLITE_BUSY: return locked;
    case SQLITE_FULL: return "the disk is full";
    case SQLITE_IOERR: return "the disk is full or failing";
    case SQLITE_READONLY: return "the database is read-only";
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB: return "the database is damaged";
    default: return "the database failed";
  }
}

}  // namespace

Worker::Worker(Database& database, bool own_thread) : database_(database) {
  database_.connection().setBusyTimeout(lock_wait_ms);
  if (own_thread) thread_ = std::thread([this] { work(); });
}

Worker::~Worker() {
  post_deferred();
  {
    const std::lock_guard lock(mutex_);
    stop_by_ = Clock::now() + shutdown_timeout;
  }
  posted_.notify_one();
  thread_.joinable() ? thread_.join() : work();
}

void Worker::post(Priority priority, Job job) {
  std::unique_lock lock(mutex_);
  Queue& queue = queues_[static_cast<int>(priority)];
  if (queue.jobs.size() >= queue_limits[static_cast<int>(priority)].queued_jobs ||
      queue.bytes + job.bytes > max_queued_bytes) {
    lock.unlock();
    return fail(job, "the database is too busy");
  }
  queue.bytes += job.bytes;
  queue.jobs.push_back({std::move(job), Clock::now()});
  lock.unlock();
  posted_.notify_one();
}

void Worker::defer(Job job) {
  const std::lock_guard lock(mutex_);
  deferred_.push_back(std::move(job));
}

void Worker::post_deferred() {
  std::unique_lock lock(mutex_);
  std::vector<Job> jobs = std::exchange(deferred_, {});
  lock.unlock();
  for (Job& job : jobs) post(Priority::write, std::move(job));
}

void Worker::work() {
  while (wait_for_work()) run_turn();
}

bool Worker::run_turn() {
  read(take(Priority::urgent_read));
  std::vector<Queued> writes = take(Priority::write);
  const bool has_writes = !writes.empty();
  write(std::move(writes));
  read(take(Priority::read));
  return has_writes;
}

bool Worker::wait_for_work() {
  const auto has_work = [&] {
    return std::ranges::any_of(queues_, [](const Queue& own) { return !own.jobs.empty(); });
  };
  std::unique_lock lock(mutex_);
  posted_.wait(lock, [&] { return has_work() || stop_by_; });
  return has_work();
}

std::vector<Worker::Queued> Worker::take(Priority priority) {
  const std::lock_guard lock(mutex_);
  Queue& queue = queues_[static_cast<int>(priority)];
  std::vector<Queued> taken;
  std::size_t bytes = 0;
  while (!queue.jobs.empty() && taken.size() < queue_limits[static_cast<int>(priority)].jobs_per_turn &&
         bytes < bytes_per_turn) {
    bytes += queue.jobs.front().job.bytes;
    taken.push_back(std::move(queue.jobs.front()));
    queue.jobs.pop_front();
  }
  queue.bytes -= bytes;
  return taken;
}

/// Puts back the writes that can wait longer for a lock, and fails the rest.
void Worker::wait_again(std::vector<Queued> batch) {
  const Clock::time_point now = Clock::now();
  std::vector<Queued> expired;
  {
    const std::lock_guard lock(mutex_);
    Queue& queue = queues_[static_cast<int>(Priority::write)];
    std::ranges::move(queue.jobs, std::back_inserter(batch));
    queue = {};
    for (Queued& queued : batch) {
      if (now >= queued.posted + queued.job.lock_timeout) {
        expired.push_back(std::move(queued));
      } else {
        queue.bytes += queued.job.bytes;
        queue.jobs.push_back(std::move(queued));
      }
    }
  }
  for (const Queued& queued : expired) fail(queued.job, locked);
}

bool Worker::out_of_time() {
  const std::lock_guard lock(mutex_);
  return stop_by_ && Clock::now() >= *stop_by_;
}

void Worker::read(const std::vector<Queued>& batch) {
  // Once a lock has been waited for in vain, the rest of the batch does not wait for it again.
  bool blocked = false;
  for (const Queued& queued : batch) {
    if (blocked || out_of_time()) {
      fail(queued.job, blocked ? locked : stopping);
      continue;
    }
    try {
      queued.job.run(database_);
      queued.job.finish({});
    } catch (const std::exception& error) {
      blocked = cause_of(error) == locked;
      fail(queued.job, cause_of(error), error.what());
    }
  }
}

void Worker::write(std::vector<Queued> batch) {
  if (batch.empty()) return;
  if (out_of_time()) {
    for (const Queued& queued : batch) fail(queued.job, stopping);
    return;
  }
  try {
    database_.transact([&] {
      for (const Queued& queued : batch) queued.job.run(database_);
    });
  } catch (const std::exception& error) {
    if (cause_of(error) == locked) return wait_again(std::move(batch));
    if (batch.size() == 1) return fail(batch.front().job, cause_of(error), error.what());
    // One that cannot be written must not take the others with it.
    const auto middle = batch.begin() + std::ssize(batch) / 2;
    write({std::make_move_iterator(batch.begin()), std::make_move_iterator(middle)});
    return write({std::make_move_iterator(middle), std::make_move_iterator(batch.end())});
  }
  post_deferred();
  for (const Queued& queued : batch) queued.job.finish({});
}

void Worker::fail(const Job& job, const std::string& failure, const std::string& detail) {
  std::int64_t failures = 0;
  {
    const std::lock_guard lock(mutex_);
    ++failures_unlogged_;
    if (const Clock::time_point now = Clock::now(); now >= quiet_until_) {
      quiet_until_ = now + error_log_interval;
      failures = std::exchange(failures_unlogged_, 0);
    }
  }
  if (failures > 0) {
    spdlog::error("storage: {}{}; requests that failed since the last such line: {}", failure,
                  detail.empty() ? "" : " (" + detail + ")", failures);
  }
  job.finish(failure);
}

}  // namespace stackrun::store
