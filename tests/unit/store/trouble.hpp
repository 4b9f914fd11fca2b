// A full disk, and a store whose log the test can read.
#pragma once

#include <csignal>
#include <sstream>

#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include "tests/unit/store/fixture.hpp"

namespace stackrun::store {

template <class Action>
void throws(const Action& action, const std::string& text) {
  EXPECT_THAT(action, testing::ThrowsMessage<std::runtime_error>(HasSubstr(text)));
}

/// While it lives, no file of this process can be written past a size, as on a full disk.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

class Trouble : public StoreTest {
 protected:
  Trouble() {
    const auto sink = std::make_shared<spdlog::sinks::ostream_sink_mt>(log);
    spdlog::set_default_logger(std::make_shared<spdlog::logger>("test", sink));
  }
  ~Trouble() override {
    close();
    spdlog::set_default_logger(usual_logger_);
  }

  std::ostringstream log;

 private:
  std::shared_ptr<spdlog::logger> usual_logger_ = spdlog::default_logger();
};

}  // namespace stackrun::store
