// Reads SFML's events. Only window.cpp needs this.
#pragma once

#include "client/platform/event_queue.hpp"

namespace sf {
class Window;
}

namespace stackrun::platform {

/// SFML announces only those pads that are plugged in after the window opens.
void connect_present_pads(EventQueue& queue);
void read_events(sf::Window& window, EventQueue& queue);

}  // namespace stackrun::platform
