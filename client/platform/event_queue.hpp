// Turns what devices report into events that pair up, so that no key can stay down.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "client/platform/event.hpp"

namespace stackrun::platform {

class EventQueue {
 public:
  /// A second press becomes a repeat, and losing focus releases all that is held.
  void push(const Event& event);
  std::optional<Event> pop();

  /// `device` is the system's number, which may change on replugging. A pad gets back the number that its
  /// `model` last had, or else the lowest that is free.
  void connect_pad(int device, const std::string& model);
  void disconnect_pad(int device);
  void pad_key(int device, std::string_view key, bool down);
  void pad_button(int device, int button, bool down);
  /// `position` runs from -1 to 1.
  void pad_axis(int device, int axis, float position);

 private:
  struct Pad {
    std::optional<int> device;  ///< None while it is unplugged.
    std::string model;
  };
  void release(std::optional<int> only_pad);

  std::deque<Event> events_;
  std::vector<Event> held_;  ///< The presses that have had no release.
  std::vector<Pad> pads_;    ///< By pad number, less one.
  bool focused_ = true;
};

}  // namespace stackrun::platform
