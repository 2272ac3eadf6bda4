#pragma once

#include "engine/leap/plain.hpp"
#include "engine/state/run.hpp"

namespace takt::inline core {

/// Takes a model of plain stations through thousands of events at once, to the state that `do_instants` would reach.
class Leaper {
public:
    explicit Leaper(const Plan& plan);
    /// It holds only working memory, which a copy does without.
    Leaper(const Leaper&);
    Leaper& operator=(const Leaper&);
    ~Leaper();

    /// Entities that are `inspected` afterwards must have all their attributes.
    bool can_leap(bool is_inspected) const { return plain_ && !(is_inspected && plain_->skips_attributes); }

    /// The run must be plain and untraced, with a timer due by `limit`. False if the next instant is one for
    /// `do_instants`: a generator's last, or near a sink's quota or the limit of entities.
    bool leap(Run& run, Tick limit);

private:
    class Leap;
    /// Null unless the model is plain.
    std::shared_ptr<const PlainModel> plain_;
    std::unique_ptr<Leap> leap_;
};

} // namespace takt::inline core
