#include "tests/fuzz/targets/script.hpp"

#include "common/wire/varint.hpp"

namespace stackrun::fuzz {
namespace {

constexpr std::size_t step_header_bytes = 4;
constexpr std::size_t max_step_bytes = 0xFFFF;

class ScriptedLink final : public net::Link {
 public:
  explicit ScriptedLink(std::string& arriving) : arriving_(arriving) {}

  std::size_t read(std::span<char> into) override {
    const std::size_t count = arriving_.copy(into.data(), into.size());
    arriving_.erase(0, count);
    return count;
  }
  std::size_t write(std::string_view bytes) override { return bytes.size(); }
  const std::string& failure() const override { return failure_; }
  std::string address() const override { return "127.0.0.1"; }

 private:
  std::string& arriving_;
  std::string failure_;
};

}  // namespace

Script decode(std::string_view input) {
  Script script;
  while (input.size() >= step_header_bytes) {
    const auto byte = [&](int index) { return static_cast<std::uint8_t>(input[index]); };
    script.push_back(
        {byte(0), byte(1), std::string(input.substr(step_header_bytes, byte(2) | byte(3) << 8))});
    input.remove_prefix(step_header_bytes + script.back().bytes.size());
  }
  return script;
}

std::string encode(const Script& script) {
  std::string input;
  for (const Step& step : script) {
    const std::size_t size = std::min(step.bytes.size(), max_step_bytes);
    input += {static_cast<char>(step.wait_ticks), static_cast<char>(step.action), static_cast<char>(size),
              static_cast<char>(size >> 8)};
    input.append(step.bytes, 0, size);
  }
  return input;
}

std::string joined_bytes(const Script& script) {
  std::string bytes;
  for (const Step& step : script) bytes += step.bytes;
  return bytes;
}

std::string take_whole_frame(std::string& bytes) {
  std::string_view rest = bytes;
  const std::optional<std::uint64_t> size = wire::take_varint(rest);
  if (!size || *size > rest.size()) return {};
  std::string frame = bytes.substr(0, bytes.size() - rest.size() + *size);
  bytes.erase(0, frame.size());
  return frame;
}

std::unique_ptr<net::Link> scripted_link(std::string& arriving) {
  return std::make_unique<ScriptedLink>(arriving);
}

}  // namespace stackrun::fuzz
