#pragma once

#include "engine/model/model.hpp"

namespace takt {

/// The units in which a model's figures are written.
struct Notation {
    /// For figures that are neither money nor measures.
    Notation(TimeUnit time = TimeUnit::minute) : time(time) {}
    Notation(const Model& model) : time(model.unit), currency(model.currency), measures(model.measure_units) {}

    TimeUnit time;
    std::string currency;
    Table measures;
};

} // namespace takt
