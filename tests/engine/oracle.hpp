#pragma once

#include "engine/state/run.hpp"

namespace takt::test {

/// Runs a plan by the letter of docs/time.md. After every move it reads every followed number again, tries every repair
/// and asks every entity of every node. It heeds nothing that the engine's agenda, lanes or waitlists say, and looks
/// for no deadlock.
class Oracle {
public:
    explicit Oracle(const Plan& plan);

    /// Does the instants up to `time`, and sets the clock to it.
    void run_until(Tick time);
    Figures report() const;

    Run run;

private:
    void do_instant(Tick time);
    bool follow_numbers();
    bool make_next_move();
    Move first_move_of(Node& node);
};

} // namespace takt::test
