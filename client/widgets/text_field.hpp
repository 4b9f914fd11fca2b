// One line of text that the player edits.
#pragma once

#include "client/widgets/ui.hpp"

namespace stackrun::widgets {

struct Field {
  std::string_view id;
  std::string_view placeholder;
  int max_characters = 200;
  bool secret = false;
  bool labelled = true;  ///< The id is written to the left of the text.
};

/// True when the player presses Enter in it, or is done with the on-screen keyboard.
bool text_field(Ui& ui, const Rect& area, const Field& field, std::string& text);

/// Where the character before `at` starts.
std::size_t previous_character(std::string_view utf8, std::size_t at);

}  // namespace stackrun::widgets
