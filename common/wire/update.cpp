#include "common/wire/update.hpp"

#include <limits>

#include "common/wire/varint.hpp"

namespace stackrun::wire {
namespace {

/// The low two bits of a token.
enum Token : std::uint8_t { button_token, steps_token, skip_token, extended_token };
/// The operand of an extended token. An event adds the count of its arguments, and a key its flags.
enum Form : std::uint8_t {
  checksum_form,
  pointer_form,
  aim_form,
  event_form,
  key_form = 8,
  end_of_forms = 12
};
static_assert(event_form + std::tuple_size_v<Arguments> + 1 == key_form);
constexpr unsigned down_flag = 1;
constexpr unsigned point_flag = 2;

// The operand of a button token, which holds only the keys numbered below 1 << down_bit.
constexpr int down_bit = 4;
constexpr int player_shift = 5;

/// Bounds the work that one update can ask of a client. A room publishes long before it gets here.
constexpr int max_steps_per_world = 1024;

[[noreturn]] void refuse() { throw ProtocolError("An update is malformed."); }

void append_token(std::string& bytes, Token token, std::uint64_t operand) {
  append_varint(bytes, operand << 2 | token);
}

void append_signed(std::string& bytes, std::int32_t value) {
  append_varint(bytes, static_cast<std::uint32_t>(value) << 1 ^ static_cast<std::uint32_t>(value >> 31));
}

void append_point(std::string& bytes, Point at) {
  append_signed(bytes, at.x);
  append_signed(bytes, at.y);
}

void append(std::string& bytes, const Input& input) {
  const int key = static_cast<int>(input.key);
  if (key < 1 << down_bit) {
    append_token(bytes, button_token, key | (input.down ? 1 << down_bit : 0) | input.player << player_shift);
  } else if (input.key == Key::pointer || input.key == Key::aim) {
    append_token(bytes, extended_token, input.key == Key::pointer ? pointer_form : aim_form);
    append_varint(bytes, input.player);
    append_point(bytes, input.at);
  } else {
    const bool has_point = input.at != Point{};
    append_token(bytes, extended_token,
                 key_form + (input.down ? down_flag : 0) + (has_point ? point_flag : 0));
    append_varint(bytes, input.player);
    append_varint(bytes, key);
    if (has_point) append_point(bytes, input.at);
  }
}

void append(std::string& bytes, const Event& event) {
  std::size_t count = event.args.size();
  while (count > 0 && event.args[count - 1] == 0) --count;
  append_token(bytes, extended_token, event_form + count);
  append_varint(bytes, event.kind);
  for (std::size_t i = 0; i < count; ++i) append_signed(bytes, event.args[i]);
}

void append(std::string& bytes, const Steps& steps) { append_token(bytes, steps_token, steps.count); }

void append(std::string& bytes, const Checksum& checksum) {
  append_token(bytes, extended_token, checksum_form);
  append_varint(bytes, checksum.value);
}

}  // namespace

bool apply_change(modes::World& world, const Change& change, Cues& cues) {
  if (const auto* checksum = std::get_if<Checksum>(&change)) return *checksum == Checksum::of(world);
  if (const auto* input = std::get_if<Input>(&change)) world.apply(*input, cues);
  if (const auto* event = std::get_if<Event>(&change)) world.apply(*event, cues);
  if (const auto* steps = std::get_if<Steps>(&change)) {
    for (int i = 0; i < steps->count; ++i) world.step(cues);
  }
  return true;
}

void UpdateWriter::Track::close_steps() {
  if (open_steps > 0) append(bytes, Steps{std::exchange(open_steps, 0)});
}

void UpdateWriter::add(int world, const Change& change) {
  if (world >= std::ssize(tracks_)) tracks_.resize(world + 1);
  Track& track = tracks_[world];
  empty_ = false;
  if (const auto* steps = std::get_if<Steps>(&change)) {
    track.open_steps += steps->count;
    return;
  }
  track.close_steps();
  std::visit([&](const auto& each) { append(track.bytes, each); }, change);
}

void UpdateWriter::take(std::string& update) {
  update.clear();
  int named = 0;
  for (int world = 0; world < std::ssize(tracks_); ++world) {
    Track& track = tracks_[world];
    track.close_steps();
    if (track.bytes.empty()) continue;
    if (world != named) append_token(update, skip_token, world - std::exchange(named, world));
    update += track.bytes;
    track.bytes.clear();
  }
  empty_ = true;
}

bool UpdateReader::next() {
  while (!rest_.empty()) {
    const std::uint64_t token = take((256 << player_shift << 2) - 1);
    const auto operand = static_cast<int>(token >> 2);
    switch (static_cast<Token>(token & 3)) {
      case button_token:
        change_ = Input{.player = static_cast<std::uint8_t>(operand >> player_shift),
                        .key = static_cast<Key>(operand & ((1 << down_bit) - 1)),
                        .down = (operand >> down_bit & 1) != 0};
        return true;
      case steps_token:
        steps_in_world_ += operand;
        if (steps_in_world_ > max_steps_per_world) refuse();
        change_ = Steps{operand};
        return true;
      case skip_token:
        world_ += operand;
        if (operand == 0 || world_ >= worlds_) refuse();
        steps_in_world_ = 0;
        break;
      case extended_token: change_ = take_extended(operand); return true;
    }
  }
  return false;
}

std::uint64_t UpdateReader::take(std::uint64_t max) {
  const std::optional<std::uint64_t> value = take_varint(rest_);
  if (!value || *value > max) refuse();
  return *value;
}

std::int32_t UpdateReader::take_signed() {
  const auto zigzag = static_cast<std::uint32_t>(take(std::numeric_limits<std::uint32_t>::max()));
  return static_cast<std::int32_t>(zigzag >> 1 ^ (0 - (zigzag & 1)));
}

Point UpdateReader::take_point() {
  const Point at = {take_signed(), take_signed()};
  if (!is_valid_point(at)) refuse();
  return at;
}

Change UpdateReader::take_extended(std::uint64_t form) {
  if (form == checksum_form) {
    return Checksum{static_cast<std::uint32_t>(take(std::numeric_limits<std::uint32_t>::max()))};
  }
  if (form >= end_of_forms) refuse();
  const auto first = static_cast<std::uint8_t>(take(255));
  if (form < event_form) {
    return Input{.player = first, .key = form == pointer_form ? Key::pointer : Key::aim, .at = take_point()};
  }
  if (form >= key_form) {
    const std::uint64_t flags = form - key_form;
    Input input{
        .player = first, .key = static_cast<Key>(take(max_keys - 1)), .down = (flags & down_flag) != 0};
    if ((flags & point_flag) != 0) input.at = take_point();
    return input;
  }
  Event event{.kind = first};
  for (std::size_t i = 0; i < form - event_form; ++i) event.args[i] = take_signed();
  return event;
}

}  // namespace stackrun::wire
