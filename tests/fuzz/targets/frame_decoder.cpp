// However a stream is cut into packets, a channel gives the messages that decoding it whole gives.
#include "common/wire/channel.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "tests/fuzz/targets/traffic.hpp"

namespace stackrun::fuzz {
namespace {

struct Decoded {
  std::vector<std::string> frames;
  std::string error;

  bool operator==(const Decoded&) const = default;

  template <class Take>
  void add_all(const Take& take) {
    try {
      for (pb::ClientMessage message; error.empty() && take(message);)
        frames.push_back(wire::frame_of(message));
    } catch (const wire::ProtocolError& refusal) {
      error = refusal.what();
    }
  }
};

bool run_frame_decoder(std::string_view input) {
  const Script script = decode(input);
  const std::string stream = joined_bytes(script);
  std::string_view rest = stream;
  Decoded whole;
  whole.add_all([&](pb::ClientMessage& message) {
    return wire::take_frame(rest, wire::max_client_frame_bytes, message);
  });

  std::string arriving;
  wire::Channel channel(scripted_link(arriving), wire::max_client_frame_bytes);
  Decoded in_packets;
  for (const Step& step : script) {
    const std::size_t cut = std::min<std::size_t>(step.wait_ticks, step.bytes.size());
    for (const std::string& packet : {step.bytes.substr(0, cut), step.bytes.substr(cut)}) {
      arriving += packet;
      in_packets.add_all([&](pb::ClientMessage& message) { return channel.receive(message); });
    }
  }
  require(in_packets == whole, "The messages depend on how the stream was cut.");
  return !whole.frames.empty() && rest.empty();
}

}  // namespace

const Target frame_decoder = {
    .run = run_frame_decoder,
    .seeds = [] { return seeds_from(&Traffic::to_server); },
    .message_at = message_of_type<pb::ClientMessage>,
};

}  // namespace stackrun::fuzz
