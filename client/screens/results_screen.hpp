// Who won, everybody's figures, and what to do next.
#pragma once

#include "client/screens/chart.hpp"
#include "client/screens/stay.hpp"

namespace stackrun::screens {

/// The session's match must have results, and the chart must outlive the screen.
void open_results(Context& context, Stay& stay, const Chart& chart);

}  // namespace stackrun::screens
