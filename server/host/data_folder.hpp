// The folder in which a server keeps everything.
#pragma once

#include <filesystem>
#include <memory>

namespace stackrun::host {

/// Makes the folder if need be, and checks that it can be written. With `exclusive`, also locks it until the
/// result is dropped. Throws std::runtime_error, with one sentence.
std::shared_ptr<void> open_data_folder(const std::filesystem::path& folder, bool exclusive);

}  // namespace stackrun::host
