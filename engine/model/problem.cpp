#include "engine/model/problem.hpp"

#include <fmt/format.h>

#include <array>

namespace takt {

std::string Place::text() const {
    constexpr std::array words{"model", "run",     "block",    "link",  "parameter", "variable", "schedule", "resource",
                               "type",  "measure", "scenario", "table", "floor",     "record",   "team"};
    std::string text = words[static_cast<std::size_t>(part)];
    if (part == Part::link)
        text += fmt::format(R"( from "{}" to "{}")", name, entry);
    else if (!name.empty())
        text += fmt::format(R"( "{}")", name);
    if (part != Part::link && part != Part::table && index >= 0)
        text += fmt::format(", {} {}", field == "week" ? "span" : "step", index + 1);
    if (!field.empty() && (field != "week" || index < 0))
        text += ", " + field;
    if (part != Part::link && !entry.empty())
        text += fmt::format(R"({} "{}")", part == Part::table ? ", column" : "", entry);
    return text;
}

std::string Problem::text() const {
    return place.text() + ": " + message;
}

} // namespace takt
