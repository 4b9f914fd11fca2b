// The page's files are in memory. These keep them between visits, and carry them to and from the player's
// disk.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace stackrun::platform {

/// The file is there again when the page next starts.
void keep_file(const std::filesystem::path& file);
void download_file(const std::filesystem::path& file);
/// Opens the browser's dialog. Only a little more than `max_bytes` of the chosen file is read.
void choose_file(std::size_t max_bytes, std::function<void(const std::filesystem::path&)> on_chosen);

/// A kept file that several tabs might change, and that one therefore has to itself for as long as this
/// lives.
class LockedFile {
 public:
  enum class State { opening, open, in_another_tab, unreadable };

  explicit LockedFile(std::filesystem::path file);
  LockedFile(const LockedFile&) = delete;
  LockedFile& operator=(const LockedFile&) = delete;
  ~LockedFile();

  /// Once it is `open`, the file is as it was last kept, or absent.
  State state() const;
  void keep() const;

 private:
  std::filesystem::path file_;
  int lock_;
};

}  // namespace stackrun::platform
