// A room's chat, beside the room and over a match.
#pragma once

#include "client/screens/screen.hpp"
#include "common/session/session.hpp"

namespace stackrun::screens {

/// The last `most` messages, from the bottom of the area upwards.
void draw_chat(Canvas& canvas, Rect area, const std::deque<pb::Chat>& chat, std::size_t most = 100);
/// Only the last, at the right of the area.
void draw_chat_line(Canvas& canvas, Rect area, const std::deque<pb::Chat>& chat);
/// The messages above a field to write in. True when the player presses Enter there.
bool chat_box(Ui& ui, Rect area, session::Session& session, std::string& draft);
/// The same as a dialog, which closes after one message.
void open_chat(ScreenContext& context, session::Session& session);

/// Reports once for each batch of new messages.
class NewChatDetector {
 public:
  explicit NewChatDetector(const std::deque<pb::Chat>& chat) : chat_(chat), last_(newest()) {}
  bool has_new_message() { return std::exchange(last_, newest()) != newest() && !chat_.empty(); }

 private:
  /// A deque's elements never move, so an address tells one message from the next.
  const pb::Chat* newest() const { return chat_.empty() ? nullptr : &chat_.back(); }

  const std::deque<pb::Chat>& chat_;
  const pb::Chat* last_;
};

}  // namespace stackrun::screens
