#include "server/rooms/pairing_codes.hpp"

#include <locale>

#include "server/rooms/random_code.hpp"
#include "server/rooms/refusal.hpp"

namespace stackrun::rooms {
namespace {

/// 41 bits.
constexpr std::size_t pairing_code_length = 9;
constexpr std::size_t group_length = 3;

/// The letters and digits alone, in upper case and in groups. A phone's keyboard may write any kind of dash.
std::string grouped(std::string_view typed) {
  const std::locale& ascii = std::locale::classic();
  std::string code;
  for (const char letter : typed) {
    if (!std::isalnum(letter, ascii)) continue;
    if (code.size() % (group_length + 1) == group_length) code += '-';
    code += std::toupper(letter, ascii);
  }
  return code;
}

}  // namespace

std::string PairingCodes::offer(const std::string& key, const std::function<std::uint64_t()>& entropy,
                                net::Time now) {
  const std::scoped_lock lock(mutex_);
  while (true) {
    std::string code = grouped(random_code(entropy(), pairing_code_length));
    if (by_code_.try_emplace(code, Offer{key, now + lifetime}).second) return code;
  }
}

void PairingCodes::withdraw(const std::string& code) {
  const std::scoped_lock lock(mutex_);
  by_code_.erase(code);
}

std::string PairingCodes::offering_key(const std::string& typed, Use use, const std::string& address,
                                       net::Time now) {
  const std::string code = grouped(typed);
  const std::scoped_lock lock(mutex_);
  const auto offer = by_code_.find(code);
  const bool is_right = offer != by_code_.end() && now < offer->second.until;
  if (!throttle_.allows(address, is_right, now)) throw Refusal("Too many wrong codes. Wait a few seconds.");
  if (!is_right) throw Refusal("That code is wrong, used or too old, or its device has left this server.");
  std::string key = offer->second.key;
  if (use == Use::spend) by_code_.erase(offer);
  return key;
}

}  // namespace stackrun::rooms
