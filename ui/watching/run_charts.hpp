#pragma once

#include "ui/charts/plot_content.hpp"
#include "ui/playback/frame.hpp"

// The charts of a run, each from the details of its topic.
namespace takt::ui {

PlotContent lengths_chart(const Details& details, const Outline& outline);
/// Its bars are the details' spells, in their order.
PlotContent gantt_chart(const Details& details, const Frame& frame, const Outline& outline);
/// The entity of one of its bars.
Token token_of_bar(const Details& details, std::size_t bar);

} // namespace takt::ui
