#pragma once

#include <string>
#include <vector>

namespace takt {

struct Shop {
    struct Option {
        /// As the file numbers it.
        int machine;
        double time;
    };
    /// The machines that can do it.
    using Operation = std::vector<Option>;

    /// From a line such as `instance ft06`; empty if there is none.
    std::string name;
    std::vector<std::vector<Operation>> jobs;
    int machines = 0;
};

/// Whether the text has a line that gives the size of a shop.
bool has_shop(std::string_view text);

/// The job shops and flow shops in the formats of the OR-Library, Taillard and Brandimarte. Throws InputError.
std::vector<Shop> read_shops(std::string_view text, const std::string& source);

} // namespace takt
