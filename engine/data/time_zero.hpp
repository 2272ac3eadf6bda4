#pragma once

#include <chrono>
#include <optional>

namespace takt {

/// A stamp of a data file.
struct Moment {
    /// Since 1970: in UTC if it has a zone, else as it is written.
    double ms = 0;
    /// How far its time zone is ahead of UTC.
    std::optional<double> zone_ms;
};

/// The midnight from which the dates in files count. A stamp without a zone is taken to be in this one.
struct TimeZero {
    std::optional<std::chrono::sys_days> day;
    std::optional<double> zone_ms;

    /// Fills in what is still open, so that this is the midnight before the moment.
    TimeZero settled_by(const Moment& first) const;
    /// On the scale of `Moment::ms`, for stamps like this one. The day must be settled.
    double ms_for(const Moment& like) const;

    bool operator==(const TimeZero&) const = default;
};

} // namespace takt
