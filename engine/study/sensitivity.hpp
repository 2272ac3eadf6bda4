#pragma once

#include "engine/study/replications.hpp"

namespace takt {

/// What moving one input of the model does to one figure.
struct Effect {
    struct Side {
        /// Such as "10 % less", or the new whole number. Empty where there is no such move, as from a single server
        /// down.
        std::string value;
        /// Against the model as it is.
        Change change;
        /// Why this side could not be run, if it could not.
        std::string failure;
    };

    /// Such as `Lathes.time`, and "Lathes, work time".
    std::string setting;
    std::string label;
    Side lower;
    Side higher;

    bool is_clear() const { return lower.change.is_clear() || higher.change.is_clear(); }
    /// The width of its bar in a tornado: from the least to the greatest of the two differences and 0.
    double swing() const;
    /// Such as "no effect" or "too close to call". Mostly empty.
    std::string remark() const;
};

/// What each input of a model does to each figure.
struct Sensitivity {
    struct Input {
        /// Without the changes.
        Effect effect;
        /// For each row of `base`; empty for a side that was not run.
        std::vector<Change> lower;
        std::vector<Change> higher;
    };

    /// The model as it is. It is partial if any input has had fewer replications than were asked for, or none.
    Summary base;
    std::vector<Input> inputs;

    /// The strongest first. Throws InputError if there is no such figure.
    std::vector<Effect> effects_on(const Row& row) const;
};

/// Moves each of the model's levers both ways, on the same random numbers. `on_interim` may be called on any thread,
/// and returns whether to go on. Throws InputError, or the RunFault of the model as it is.
Sensitivity find_sensitivity(Crew& crew, const Model& model, std::int64_t replications,
                             const std::function<bool(const Sensitivity&)>& on_interim = {});

} // namespace takt
