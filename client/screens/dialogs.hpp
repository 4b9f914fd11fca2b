// Dialogs that several screens have in common.
#pragma once

#include "client/screens/screen.hpp"

namespace stackrun::screens {

struct DialogOption {
  std::string label;
  std::function<void()> action;  ///< Runs after the dialog has closed. May be empty.
};

/// A question with a column of options. Back closes it without choosing, and the first has the focus.
void open_question(ScreenContext& context, std::string title, std::string text,
                   std::vector<DialogOption> options);

/// The same, with a text that may change while it is open.
void open_live_question(ScreenContext& context, std::string title, std::function<std::string()> text,
                        std::vector<DialogOption> options);

/// Why the player did not get into a server or a room.
struct Failure {
  std::string_view title;
  std::string_view reason;
  std::string* password = nullptr;  ///< Asked for, unless it is null.
  std::string_view retry_label = "Try again";
};
enum class FailureChoice { undecided, retry, give_up };

FailureChoice draw_failure(Ui& ui, const ScreenContext& context, const Failure& failure);

}  // namespace stackrun::screens
