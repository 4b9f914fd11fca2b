// A private key with its certificate: a player's identity, or a server's.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

namespace stackrun::net {

/// Cheap to copy. Whatever makes one throws std::runtime_error, with one sentence, if it cannot.
class Credentials {
 public:
  enum class Role { player, server };
  struct Keys;

  /// A new key, kept nowhere.
  static Credentials make(Role role);
  /// Reads `file`, or makes it if there is none. A damaged one is reported and never replaced. The file is
  /// all that a player has to carry to another machine.
  static Credentials load_or_make(const std::filesystem::path& file, Role role);
  /// A server's chain and key, from PEM files that may be one and the same.
  static Credentials load(const std::filesystem::path& certificate, const std::filesystem::path& key);

  /// Of the public key: 64 hexadecimal digits.
  std::string fingerprint() const;
  bool self_signed() const;
  const Keys& keys() const { return *keys_; }

 private:
  explicit Credentials(std::shared_ptr<const Keys> keys) : keys_(std::move(keys)) {}

  std::shared_ptr<const Keys> keys_;
};

}  // namespace stackrun::net
