#include "engine/data/time_zero.hpp"

#include "engine/data/cells.hpp"

#include <cmath>

namespace takt {
namespace {

double zone_for(const TimeZero& zero, const Moment& moment) {
    return moment.zone_ms ? zero.zone_ms.value_or(*moment.zone_ms) : 0;
}

} // namespace

TimeZero TimeZero::settled_by(const Moment& first) const {
    const std::chrono::days days(std::llround(std::floor((first.ms + zone_for(*this, first)) / day_ms)));
    return {day.value_or(std::chrono::sys_days(days)), zone_ms ? zone_ms : first.zone_ms};
}

double TimeZero::ms_for(const Moment& like) const {
    return static_cast<double>(day->time_since_epoch().count()) * day_ms - zone_for(*this, like);
}

} // namespace takt
