// Changes a script field by field. Changing its bytes blindly would mostly break a length, and get no
// further than the frame decoder.
#pragma once

#include <functional>

#include "tests/fuzz/targets/target.hpp"

namespace stackrun::fuzz {

using ByteMutator = std::function<void(std::string& bytes)>;

std::string mutate(std::string_view input, const Target& target, unsigned seed,
                   const ByteMutator& mutate_bytes);

}  // namespace stackrun::fuzz
