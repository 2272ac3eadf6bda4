#pragma once

#include "ui/playback/moment.hpp"

namespace takt::ui {

/// A time that a server was off shift.
struct OffShift {
    int block = 0;
    int server = 0;
    Span span;

    bool operator==(const OffShift&) const = default;
};

/// When the numbers of servers on duty changed. A trace does not tell, so a second run follows instant by instant.
class DutyLog {
public:
    explicit DutyLog(const Plan& plan);

    /// Whether any block has a number of servers that can change.
    bool is_needed() const { return !blocks_.empty(); }
    /// Whether following on from where it is leads through the whole span.
    bool can_cover(Span span) const;
    void start_at(Simulation simulation);
    /// Follows to the end of the span. Of each block, only the first `most_servers` count.
    std::vector<OffShift> off_shift_within(Span span, int most_servers);

private:
    struct Rostered {
        int block;
        Watch servers;
        /// So many are off shift although none of them has been on duty yet.
        int fewest_rows;
        /// Each number holds from its time on.
        std::vector<std::pair<Tick, int>> changes;
    };

    void read();

    std::vector<Rostered> blocks_;
    std::optional<Simulation> follower_;
    Tick began_ = 0;
};

} // namespace takt::ui
