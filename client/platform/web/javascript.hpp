// Calls between C++ and the page's JavaScript, which pass only numbers and pointers.
#pragma once

#include <string>

#include <emscripten.h>

// NOLINTBEGIN(readability-identifier-naming)
/// Declares a function that one of the page's modules exports under the same name.
#define STACKRUN_FROM_JAVASCRIPT(result, name, parameters) \
  EM_JS(result, name, parameters, { return Module.imports.name(... arguments); })
// NOLINTEND(readability-identifier-naming)

/// Makes a function callable from JavaScript, as `wasm._NAME`.
#define STACKRUN_FOR_JAVASCRIPT extern "C" EMSCRIPTEN_KEEPALIVE

namespace stackrun::platform {

/// The oldest bytes that JavaScript has passed to `offer`, which gave it their size.
std::string take_offered(std::size_t size);

}  // namespace stackrun::platform
