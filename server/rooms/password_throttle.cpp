#include "server/rooms/password_throttle.hpp"

#include "common/text/clean.hpp"
#include "common/wire/protocol.hpp"
#include "server/rooms/refusal.hpp"

namespace stackrun::rooms {

void PasswordThrottle::check(const std::string& expected, const std::string& given, std::string_view guarded,
                             const std::string& address, net::Time now) {
  if (expected.empty()) return;
  if (given.empty()) throw Refusal(std::string(guarded) + " needs a password.", pb::PASSWORD_NEEDED);
  // Clients clean what is typed, so a password with a stray space must match without it.
  const auto cleaned = [](const std::string& text) {
    return text::clean_text(text, wire::max_chat_characters);
  };

  const bool is_right = cleaned(given) == cleaned(expected);
  const std::scoped_lock lock(mutex_);
  if (!throttle_.allows(address, is_right, now))
    throw Refusal("Too many wrong passwords. Wait a few seconds.", pb::PASSWORD_NEEDED);
  if (!is_right) throw Refusal("That password is wrong.", pb::PASSWORD_NEEDED);
}

}  // namespace stackrun::rooms
