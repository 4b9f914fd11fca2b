// Names on a server, compared by Unicode's tables of look-alike characters.
#include <algorithm>
#include <array>
#include <locale>
#include <stdexcept>

#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uspoof.h>

#include "server/store/name_keys.hpp"

namespace stackrun::store {
namespace {

using icu::UnicodeString;

void check(UErrorCode status) {
  if (U_FAILURE(status) != 0) throw std::runtime_error(std::string("ICU failed with ") + u_errorName(status));
}

/// Without invisible characters, and with one plain space between words and none around them.
UnicodeString visible_part(const UnicodeString& text) {
  constexpr UChar32 blank_braille_pattern = 0x2800;
  UnicodeString visible;
  bool after_space = false;
  for (int index = 0; index < text.length(); index = text.moveIndex32(index, 1)) {
    const UChar32 character = text.char32At(index);
    if (u_isUWhiteSpace(character) != 0 || character == blank_braille_pattern) {
      after_space = visible.length() > 0;
    } else if (u_hasBinaryProperty(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) == 0) {
      if (after_space) visible.append(u' ');
      visible.append(character);
      after_space = false;
    }
  }
  return visible;
}

UnicodeString visible_part(std::string_view name) {
  return visible_part(UnicodeString::fromUTF8({name.data(), static_cast<std::int32_t>(name.size())}));
}

UnicodeString folded(const UnicodeString& text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = icu::Normalizer2::getNFKCCasefoldInstance(status);
  check(status);
  UnicodeString result = normalizer->normalize(text, status);
  check(status);
  return result;
}

/// As Unicode's report on security mechanisms, UTS 39, defines it.
UnicodeString skeleton(const UnicodeString& text) {
  UErrorCode status = U_ZERO_ERROR;
  static const icu::LocalUSpoofCheckerPointer checker(uspoof_open(&status));
  UnicodeString result;
  uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, text, result, &status);
  check(status);
  return result;
}

std::string key_of(const UnicodeString& text) {
  std::string key;
  visible_part(text).toUTF8String(key);
  return key;
}

bool ends_in_number(const std::string& key) {
  // In a key, 0 and 1 have become the letters that they look like.
  const std::size_t mark = key.find_last_not_of("Ool23456789");
  return mark != std::string::npos && mark + 1 < key.size() &&
         (key[mark] == '#' || std::string_view(key).substr(0, mark + 1).ends_with("\u266F"));
}

bool share_any(const std::vector<std::string>& first, const std::vector<std::string>& second) {
  return std::ranges::find_first_of(first, second) != first.end();
}

const std::vector<std::string>& staff_keys() {
  static const std::vector<std::string> keys = [] {
    std::vector<std::string> all;
    for (const char* name :
         {"Server", "System", "Stackrun", "Admin", "Administrator", "Operator", "Moderator", "Erased"}) {
      std::ranges::copy(name_keys(name), std::back_inserter(all));
    }
    return all;
  }();
  return keys;
}

}  // namespace

// Neither order is enough: folding first parts "I" from "l", and the skeleton first parts "I" from "i".
// Capitals have look-alikes of their own, as in "ADMlN".
std::vector<std::string> name_keys(std::string_view name) {
  const UnicodeString visible = visible_part(name);
  UnicodeString capitals = visible;
  capitals.toUpper(icu::Locale::getRoot());
  std::vector keys = {key_of(skeleton(folded(visible))), key_of(folded(skeleton(visible))),
                      key_of(folded(skeleton(capitals)))};
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

bool look_alike(std::string_view first, std::string_view second) {
  return share_any(name_keys(first), name_keys(second));
}

bool is_blank(std::string_view name) { return visible_part(name).length() == 0; }

bool is_reserved(std::string_view name) {
  const std::vector<std::string> keys = name_keys(name);
  // As in "[Admin]".
  std::string word(name);
  std::erase_if(word, [](char character) { return std::ispunct(character, std::locale::classic()); });
  return share_any(name_keys(word), staff_keys()) || share_any(keys, staff_keys()) ||
         std::ranges::any_of(keys, ends_in_number);
}

std::string unicode_version() {
  std::array<std::uint8_t, U_MAX_VERSION_LENGTH> version{};
  std::array<char, U_MAX_VERSION_STRING_LENGTH> text{};
  u_getUnicodeVersion(version.data());
  u_versionToString(version.data(), text.data());
  return text.data();
}

}  // namespace stackrun::store
