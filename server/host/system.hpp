// What a server needs of the operating system and the standard library lacks.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

namespace stackrun::host {

/// Gives null if the file is locked already. The lock lasts until it is dropped or the process ends, however
/// that happens. Throws std::system_error if the file cannot be opened.
std::shared_ptr<void> try_lock(const std::filesystem::path& file);

/// Raises the limit on open descriptors towards `wanted`, as far as is allowed, and gives the limit.
int raise_descriptor_limit(int wanted);

/// Gives a file that root has made to the owner of its folder, who could not read it otherwise. Throws
/// std::system_error.
void give_to_folder_owner(const std::filesystem::path& file);

/// Every environment variable, by name.
std::map<std::string, std::string> environment_variables();

/// The running program's file.
std::filesystem::path program_path();

/// Whether Docker or Podman runs the process, so that its own addresses mean nothing outside.
bool is_in_container();

/// Who the process runs as, for a sentence about permissions.
std::string describe_user();

}  // namespace stackrun::host
