#pragma once

#include "engine/study/estimate.hpp"

namespace takt {

/// What a paired difference says. `higher` and `lower` are for figures of which neither more nor less is better.
enum class Verdict { unknown, same, too_close, better, worse, higher, lower };

Verdict judge(const Row& row, const Estimate& difference);
std::string_view verdict_text(Verdict verdict);

/// How a figure of one design differs from that of another.
struct Change {
    Estimate difference;
    /// Waits and flow times are judged with those still inside, or a design that serves nobody would look best.
    Verdict verdict = Verdict::unknown;
    /// Whether they turned the verdict. The difference then counts them too.
    bool counts_unfinished = false;

    /// Whether its interval leaves out 0.
    bool is_clear() const { return verdict > Verdict::too_close; }
};

/// From the difference as the report has it, and with those still inside.
Change change_of(const Row& row, const Estimate& difference, const Estimate& with_unfinished);
/// Such as "worse, counting those still inside".
std::string change_text(const Change& change);

} // namespace takt
