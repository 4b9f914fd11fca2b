// The folder in which a server keeps everything.
#pragma once

#include <filesystem>
#include <memory>

namespace stackrun::host {

inline constexpr const char* certificate_file_name = "server.pem";

/// Makes the folder if need be, and checks that it can be written. With `exclusive`, also locks it until the
/// result is dropped. Throws std::runtime_error, with one sentence.
std::shared_ptr<void> open_data_folder(const std::filesystem::path& folder, bool exclusive);

/// Call it before the database is opened, which would replace a lost one. Throws std::runtime_error, with one
/// sentence, if the database is an empty file, and logs a warning if only the certificate is left.
void check_for_lost_database(const std::filesystem::path& folder);

}  // namespace stackrun::host
