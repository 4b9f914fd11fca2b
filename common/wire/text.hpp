// Makes `text::clean_text` available as `wire::clean_text`.
#pragma once

#include "common/text/clean.hpp"

namespace stackrun::wire {

using text::clean_text;

}  // namespace stackrun::wire
