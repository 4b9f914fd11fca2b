// Dialogs that several screens have in common.
#pragma once

#include "client/screens/screen.hpp"

namespace stackrun::screens {

struct Answer {
  std::string label;
  std::function<void()> act;  ///< Runs after the dialog has closed. May be empty.
};

/// A question with a column of answers. Back is the same as none, and the first has the focus.
void open_question(Context& context, std::string title, std::string text, std::vector<Answer> answers);

/// Why the player did not get into a server or a room.
struct Failure {
  std::string_view title;
  std::string_view reason;
  std::string* password = nullptr;  ///< Asked for, unless it is null.
  std::string_view retry_label = "Try again";
};
enum class Recourse { undecided, retry, give_up };

Recourse draw_failure(Ui& ui, const Context& context, const Failure& failure);

}  // namespace stackrun::screens
