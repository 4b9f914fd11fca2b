// Takes in the browser's keys, pointers and gamepads.
#pragma once

#include "client/platform/event_queue.hpp"

namespace stackrun::platform {

EventQueue& browser_events();

/// Tells the browser where text is being entered, if anywhere, so that it can offer its keyboard or input
/// method.
void place_text_input(const std::optional<Rect>& area_px);

}  // namespace stackrun::platform
