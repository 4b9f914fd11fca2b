#include "common/net/pipe.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

namespace stackrun::net {
namespace {

constexpr std::size_t capacity_bytes = 256 * 1024;

/// One direction.
struct PipeBuffer {
  std::mutex mutex;
  std::string bytes;
  bool closed = false;
  std::atomic<bool> readable = false;  ///< Lets an idle reader skip the lock.
};

class PipeEnd final : public Link {
 public:
  PipeEnd(std::shared_ptr<PipeBuffer> in, std::shared_ptr<PipeBuffer> out, std::function<void()> wake_reader,
          PipeClient other = {})
      : in_(std::move(in)),
        out_(std::move(out)),
        wake_reader_(std::move(wake_reader)),
        other_(std::move(other)) {}

  ~PipeEnd() override {
    change_outgoing([](PipeBuffer& buffer) { buffer.closed = true; });
  }

  std::size_t read(std::span<char> into) override {
    if (!in_->readable) return 0;
    const std::scoped_lock lock(in_->mutex);
    const std::size_t count = in_->bytes.copy(into.data(), into.size());
    in_->bytes.erase(0, count);
    if (count == 0 && in_->closed) failure_ = "The connection was closed.";
    in_->readable = !in_->bytes.empty() || in_->closed;
    return count;
  }

  std::size_t write(std::string_view bytes) override {
    change_outgoing([&](PipeBuffer& buffer) {
      bytes = bytes.substr(0, capacity_bytes - buffer.bytes.size());
      buffer.bytes += bytes;
    });
    return bytes.size();
  }

  const std::string& failure() const override { return failure_; }
  std::string address() const override { return other_.address; }
  std::string identity() const override { return other_.identity; }

 private:
  template <class Change>
  void change_outgoing(Change change) {
    {
      const std::scoped_lock lock(out_->mutex);
      change(*out_);
      out_->readable = true;
    }
    if (wake_reader_) wake_reader_();
  }

  std::shared_ptr<PipeBuffer> in_;
  std::shared_ptr<PipeBuffer> out_;
  std::function<void()> wake_reader_;
  PipeClient other_;
  std::string failure_;
};

}  // namespace

Pipe make_pipe(std::function<void()> wake_server, PipeClient client) {
  auto up = std::make_shared<PipeBuffer>();
  auto down = std::make_shared<PipeBuffer>();
  return {std::make_unique<PipeEnd>(down, up, std::move(wake_server)),
          std::make_unique<PipeEnd>(up, down, nullptr, std::move(client))};
}

}  // namespace stackrun::net
