#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace takt {

/// A field of a model.
struct Place {
    enum class Part {
        model,
        run,
        block,
        link,
        parameter,
        variable,
        schedule,
        resource,
        type,
        measure,
        scenario,
        table,
        floor,
        record,
        team
    };

    Part part = Part::model;
    /// Of the block, parameter and so on; for a link, of the block that it leaves.
    std::string name;
    /// The key as in the file, or empty for the whole.
    std::string field;
    /// The entry of a field that is a table; for a link, the block that it leads to.
    std::string entry;
    /// Of the link in the model, or of the step in a route or schedule.
    int index = -1;

    // For a table, `field` says where the row stands in its file, `entry` is a header, and `index` counts the rows.

    /// Such as `block "Barber", time`.
    std::string text() const;
    bool operator==(const Place&) const = default;
};

struct Problem {
    enum class Severity { warning, error };

    Severity severity = Severity::error;
    Place place;
    std::string message;

    /// The place and the message.
    std::string text() const;
    bool operator==(const Problem&) const = default;
};

/// A model, data file or option is refused. The message names the place and the cause. Exit status 2.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A run cannot go on, through a fault of the model. Exit status 3.
class RunFault : public std::runtime_error {
public:
    RunFault(const std::string& message, std::vector<std::string> blocks)
        : std::runtime_error(message), blocks(std::move(blocks)) {}

    std::vector<std::string> blocks;
};

} // namespace takt
