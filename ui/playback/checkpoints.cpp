#include "ui/playback/checkpoints.hpp"

#include <algorithm>

namespace takt::ui {

Checkpoints::Checkpoints(Moment start, Limits limits) : limits_(limits), spacing_(limits.first_spacing) {
    moments_.push_back(std::move(start));
}

void Checkpoints::offer(const Moment& moment) {
    const std::int64_t since = moment.simulation.events() - moments_.back().simulation.events();
    if (since < spacing_ || moment.time <= moments_.back().time || moment.over() || !can_copy(moment))
        return;
    // An event costs about as much as copying a few hundred bytes, so this keeps copying to a small share of the time.
    constexpr std::int64_t bytes_an_event = 32;
    if (since * bytes_an_event < static_cast<std::int64_t>(moment.simulation.bytes()))
        return;
    while (moments_.size() >= limits_.count || bytes_ + moment.bytes() > limits_.bytes)
        thin();
    moments_.push_back(moment);
    moments_.back().simulation.set_tracing(false);
    bytes_ += moment.bytes();
}

void Checkpoints::thin() {
    std::size_t kept = 1;
    bytes_ = 0;
    for (std::size_t n = 2; n < moments_.size(); n += 2) {
        bytes_ += moments_[n].bytes();
        moments_[kept++] = std::move(moments_[n]);
    }
    moments_.erase(moments_.begin() + kept, moments_.end());
    spacing_ *= 2;
}

const Moment& Checkpoints::at(Tick time) const {
    return *(std::partition_point(moments_.begin() + 1, moments_.end(),
                                  [&](const Moment& moment) { return moment.time <= time; }) -
             1);
}

const Moment& Checkpoints::within_events(std::int64_t events) const {
    return *(std::partition_point(moments_.begin() + 1, moments_.end(),
                                  [&](const Moment& moment) { return moment.simulation.events() <= events; }) -
             1);
}

} // namespace takt::ui
