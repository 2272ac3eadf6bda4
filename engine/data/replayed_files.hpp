#pragma once

#include "engine/data/arrivals.hpp"
#include "engine/model/model.hpp"

namespace takt {

/// The files that a model's generators replay, on one clock. The model must outlive it.
class ReplayedFiles {
public:
    explicit ReplayedFiles(const Model& model);

    /// `run.start`, or else the day of the earliest arrival in any file that has dates.
    std::optional<std::chrono::sys_days> start() const { return zero_.day; }
    /// The generator must have a `file`. Throws InputError.
    std::shared_ptr<const Arrivals> of(const Block& generator) const;

private:
    std::shared_ptr<const Arrivals> load(const Block& generator, const TimeZero& zero) const;

    const Model& model_;
    /// What the model itself says.
    TimeZero given_;
    TimeZero zero_;
};

} // namespace takt
