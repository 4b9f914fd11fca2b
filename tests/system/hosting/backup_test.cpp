// What a backup asks of the disk, as strace sees it.
#include "tests/support/server/server_test.hpp"

namespace stackrun {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Backup : public ServerTest {
 protected:
  Backup() {
    start();
    sign_in({.identity = new_identity()});
    stop();
  }

  /// The calls that strace saw are then in the file "trace".
  ProgramResult back_up_under_strace(const CommandLine& options) {
    // The leak sanitizer cannot work in a traced program.
    CommandLine command = {find_program("strace"), "-fy", "-o", folder / "trace",
                           "-EASAN_OPTIONS=detect_leaks=0"};
    for (const CommandLine& part : {options, server_command({"backup", target})})
      command.insert(command.end(), part.begin(), part.end());
    return run(command);
  }

  const fs::path root = fs::canonical(folder.path());
  const fs::path target = root / "backups/first";
};

TEST_F(Backup, SyncsEveryFileAndFolderThatItWritesAndTheDatabaseLast) {
  fs::create_directories(data_dir + "/levels/art");
  for (const char* file : {"data/server.toml", "data/levels/art/notes.txt"}) folder.write(file, "# Kept.");
  const ProgramResult result = back_up_under_strace({"-e", "trace=fsync,fdatasync"});
  ASSERT_EQ(result.exit_code, 0) << result.output;

  const std::string trace = folder.read("trace");
  // It gets its name only once it is whole, and its folder is then synced again.
  const std::size_t database = trace.rfind("<" + (target / "stackrun.db.unfinished").string());
  ASSERT_NE(database, std::string::npos) << trace;
  EXPECT_THAT(trace.substr(database), HasSubstr("<" + target.string() + ">"));

  std::vector<fs::path> written(fs::recursive_directory_iterator(target), {});
  ASSERT_THAT(written, testing::IsSupersetOf({target / "server.pem", target / "levels/art/notes.txt"}));
  std::erase(written, target / "stackrun.db");
  written.insert(written.end(), {target, target.parent_path(), root});
  for (const fs::path& path : written)
    EXPECT_THAT(trace.substr(0, database), HasSubstr("<" + path.string() + ">"));
}

TEST_F(Backup, CopiesFromAFullDiskAfterACleanStop) {
  // This is the file that a reader must make, since a clean stop deletes it.
  const ProgramResult result = back_up_under_strace(
      {"-P", root / "data/stackrun.db-shm", "-e", "inject=write,pwrite64,fallocate:error=ENOSPC"});
  ASSERT_THAT(folder.read("trace"), HasSubstr("ENOSPC"));
  ASSERT_EQ(result.exit_code, 0) << result.output;
  data_dir = target;
  start();
  EXPECT_EQ(admin({"records", "Ann"}).exit_code, 0);
}

}  // namespace
}  // namespace stackrun
