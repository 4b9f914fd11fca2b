// The file in which a client pins each server's certificate.
#pragma once

#include <filesystem>
#include <string>

#include "common/net/address.hpp"

namespace stackrun::net {

/// Stands in place of a fingerprint for a server whose certificate a public authority signed.
inline constexpr std::string_view authority_pin = "authority";

// Each call reads the file afresh, because several windows may share it. A file that is damaged or too new is
// never overwritten: both throw std::runtime_error, with one sentence.

/// Gives nothing for a server that is not in the file.
std::string read_pin(const std::filesystem::path& file, const Address& server);
void write_pin(const std::filesystem::path& file, const Address& server, const std::string& pin);

}  // namespace stackrun::net
