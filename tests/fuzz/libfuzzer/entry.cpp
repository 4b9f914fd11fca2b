// Gives one target to libFuzzer. `--seeds-to=FOLDER` first writes the target's seeds there.
#include <filesystem>
#include <fstream>
#include <span>

#include <spdlog/spdlog.h>

#include "tests/fuzz/targets/mutation.hpp"

namespace {

const stackrun::fuzz::Target& target = stackrun::fuzz::STACKRUN_FUZZ_TARGET;

}  // namespace

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  spdlog::set_level(spdlog::level::err);
  constexpr std::string_view option = "--seeds-to=";
  for (const std::string_view argument : std::span(*argv, *argc)) {
    if (!argument.starts_with(option)) continue;
    const std::filesystem::path folder = argument.substr(option.size());
    std::filesystem::create_directories(folder);
    int count = 0;
    for (const std::string& seed : target.seeds()) {
      std::ofstream(folder / ("seed-" + std::to_string(++count)), std::ios::binary) << seed;
    }
  }
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                    unsigned seed) {
  if (target.message_at == nullptr || seed % 8 == 0) return LLVMFuzzerMutate(data, size, max_size);
  const auto mutate_bytes = [](std::string& bytes) {
    const std::size_t old_size = bytes.size();
    bytes.resize(old_size + 64);
    bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), old_size, bytes.size()));
  };
  const std::string mutant =
      stackrun::fuzz::mutate({reinterpret_cast<const char*>(data), size}, target, seed, mutate_bytes);
  return mutant.copy(reinterpret_cast<char*>(data), max_size);
}
}
