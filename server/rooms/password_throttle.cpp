#include "server/rooms/password_throttle.hpp"

#include "common/wire/protocol.hpp"
#include "common/wire/text.hpp"
#include "server/rooms/refusal.hpp"

namespace stackrun::rooms {
namespace {

/// Sixteen friends behind one address may each mistype once; after that, one guess every five seconds.
constexpr int guess_cost = 5;
constexpr TokenBucket guess_rate_limit{1, 16 * guess_cost};

}  // namespace

void PasswordThrottle::check(const std::string& expected, const std::string& given, std::string_view guarded,
                             const std::string& address, net::Time now) {
  if (expected.empty()) return;
  if (given.empty()) throw Refusal(std::string(guarded) + " needs a password.", pb::PASSWORD_NEEDED);
  // Clients clean what is typed, so a password with a stray space must match without it.
  const auto cleaned = [](const std::string& text) {
    return wire::clean_text(text, wire::max_chat_characters);
  };

  const std::scoped_lock lock(mutex_);
  std::erase_if(by_address_, [&](const auto& entry) { return entry.second.full(now); });
  TokenBucket& rate_limit = by_address_.try_emplace(address, guess_rate_limit).first->second;
  TokenBucket spent = rate_limit;
  if (!spent.take(now, guess_cost)) {
    throw Refusal("Too many wrong passwords. Wait a few seconds.", pb::PASSWORD_NEEDED);
  }
  if (cleaned(given) == cleaned(expected)) return;
  rate_limit = spent;
  throw Refusal("That password is wrong.", pb::PASSWORD_NEEDED);
}

}  // namespace stackrun::rooms
