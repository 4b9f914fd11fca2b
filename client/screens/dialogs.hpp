// Small screens that open over any other.
#pragma once

#include "client/screens/screen.hpp"

namespace stackrun::screens {

struct Answer {
  std::string label;
  std::function<void()> act;  ///< Runs after the dialog has closed. May be empty.
};

/// A question with a column of answers. Back is the same as none, and the first has the focus.
void open_question(Context& context, std::string title, std::string text, std::vector<Answer> answers);

/// A keyboard for a gamepad.
void open_keyboard(Context& context, std::string text, std::function<void(const std::string&)> done);

}  // namespace stackrun::screens
