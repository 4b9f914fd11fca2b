// The two ends of pairing: one device shows a one-time code, and the other enters it.
#pragma once

#include "client/screens/screen.hpp"
#include "client/screens/shared/server_context.hpp"

namespace stackrun::screens {

void open_pairing_code(ScreenContext& context, ServerContext& server);
void open_pairing_entry(ScreenContext& context, ServerContext& server);

}  // namespace stackrun::screens
