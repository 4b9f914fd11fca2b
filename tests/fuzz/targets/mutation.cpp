#include "tests/fuzz/targets/mutation.hpp"

#include <array>

#include "common/core/random.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/protocol.hpp"
#include "tests/fuzz/targets/script.hpp"

namespace stackrun::fuzz {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

class Mutator {
 public:
  Mutator(unsigned seed, const ByteMutator& mutate_bytes) : random_{seed}, mutate_bytes_(mutate_bytes) {}

  void change(Script& script, const Target& target) {
    if (script.empty()) script.emplace_back();
    // Long steps hold most of the fields, so the longer of two is taken.
    const int first = any_index(script);
    const int second = any_index(script);
    const int index = script[first].bytes.size() >= script[second].bytes.size() ? first : second;
    Step& step = script[index];
    switch (random_.between(0, 15)) {
      case 0: script.erase(script.begin() + first); break;
      case 1: script.resize(first + 1); break;
      case 2: script.insert(script.begin() + second, Step{.action = step.action, .bytes = step.bytes}); break;
      case 3: step.wait_ticks = static_cast<std::uint8_t>(mutated_number(step.wait_ticks)); break;
      case 4: step.action = static_cast<std::uint8_t>(mutated_number(step.action)); break;
      case 5:
      case 6: {
        const auto fresh = script.insert(script.begin() + first + 1, Step{.action = step.action});
        change_frame(fresh->bytes, target.message_at(first + 1));
        break;
      }
      default: change_frame(step.bytes, target.message_at(index));
    }
  }

 private:
  int any_index(const auto& items) { return random_.between(0, static_cast<int>(items.size()) - 1); }
  bool one_in(int count) { return random_.between(1, count) == 1; }

  /// A neighbour, a small number, or one at the edge of some width of integer.
  std::uint64_t mutated_number(std::uint64_t value) {
    const std::uint64_t power = std::uint64_t{1} << random_.between(0, one_in(4) ? 63 : 32);
    const std::array choices = {value + random_.between(-3, 3), value ^ power, power - 1, 0 - power,
                                static_cast<std::uint64_t>(random_.between(0, 20))};
    return choices[any_index(choices)];
  }

  void change_frame(std::string& frame, const Message& kind) {
    const std::unique_ptr<Message> message(kind.New());
    try {
      std::string_view bytes = frame;
      wire::take_frame(bytes, wire::max_server_frame_bytes, *message);
    } catch (const wire::ProtocolError&) {
      message->Clear();
    }
    change(*message);
    frame = wire::frame_of(*message);
  }

  void change(Message& message) {
    const Reflection& fields = *message.GetReflection();
    const int kinds = message.GetDescriptor()->field_count();
    if (kinds == 0) return;
    std::vector<const FieldDescriptor*> present;
    fields.ListFields(message, &present);
    const FieldDescriptor* field = present.empty() || one_in(8)
                                       ? message.GetDescriptor()->field(random_.between(0, kinds - 1))
                                       : present[any_index(present)];
    if (one_in(32)) return fields.ClearField(&message, field);
    const int size = field->is_repeated() ? fields.FieldSize(message, field) : 0;
    if (size > 0 && one_in(16)) return fields.RemoveLast(&message, field);
    change(message, field, size == 0 || one_in(16) ? size : random_.between(0, size - 1));
  }

  /// For a repeated field, the index after the last adds an element.
  void change(Message& message, const FieldDescriptor* field, int index) {
    const Reflection& fields = *message.GetReflection();
    const bool adds = field->is_repeated() && index == fields.FieldSize(message, field);
    const auto update = [&](auto get, auto set, auto get_at, auto set_at, auto add, auto next) {
      using Value = decltype((fields.*get)(message, field));
      if (adds) return (fields.*add)(&message, field, next(Value{}));
      if (!field->is_repeated()) return (fields.*set)(&message, field, next((fields.*get)(message, field)));
      (fields.*set_at)(&message, field, index, next((fields.*get_at)(message, field, index)));
    };
    const auto number = [&](auto value) { return static_cast<decltype(value)>(mutated_number(value)); };
    const auto text = [&](std::string value) {
      mutate_bytes_(value);
      return value;
    };
#define ACCESSORS(Type)                                                           \
  &Reflection::Get##Type, &Reflection::Set##Type, &Reflection::GetRepeated##Type, \
      &Reflection::SetRepeated##Type, &Reflection::Add##Type
    switch (field->cpp_type()) {
      case FieldDescriptor::CPPTYPE_INT32: return update(ACCESSORS(Int32), number);
      case FieldDescriptor::CPPTYPE_INT64: return update(ACCESSORS(Int64), number);
      case FieldDescriptor::CPPTYPE_UINT32: return update(ACCESSORS(UInt32), number);
      case FieldDescriptor::CPPTYPE_UINT64: return update(ACCESSORS(UInt64), number);
      case FieldDescriptor::CPPTYPE_ENUM: return update(ACCESSORS(EnumValue), number);
      case FieldDescriptor::CPPTYPE_BOOL: return update(ACCESSORS(Bool), std::logical_not{});
      case FieldDescriptor::CPPTYPE_STRING:
        if (adds) return fields.AddString(&message, field, text({}));
        if (!field->is_repeated())
          return fields.SetString(&message, field, text(fields.GetString(message, field)));
        return fields.SetRepeatedString(&message, field, index,
                                        text(fields.GetRepeatedString(message, field, index)));
      case FieldDescriptor::CPPTYPE_MESSAGE:
        if (adds) return change(*fields.AddMessage(&message, field));
        return change(field->is_repeated() ? *fields.MutableRepeatedMessage(&message, field, index)
                                           : *fields.MutableMessage(&message, field));
      default: return;  // The protocol has no floating-point fields.
    }
#undef ACCESSORS
  }

  Random random_;
  const ByteMutator& mutate_bytes_;
};

}  // namespace

std::string mutate(std::string_view input, const Target& target, unsigned seed,
                   const ByteMutator& mutate_bytes) {
  Script script = decode(input);
  Mutator(seed, mutate_bytes).change(script, target);
  return encode(script);
}

}  // namespace stackrun::fuzz
