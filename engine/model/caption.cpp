#include "engine/model/caption.hpp"

#include "engine/model/kinds.hpp"
#include "engine/model/people.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace takt {
namespace {

bool is_plain_number(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789.") == std::string_view::npos;
}

/// 840 min are 14 h, but 90 min stay so: it takes two of a larger unit, and halves at most.
std::string in_suitable_unit(const std::string& number, TimeUnit unit) {
    double value = 0;
    std::from_chars(number.data(), number.data() + number.size(), value);
    for (const TimeUnit larger : {TimeUnit::day, TimeUnit::hour, TimeUnit::minute})
        if (const double amount = convert(value, unit, larger);
            larger > unit && amount >= 2 && std::fmod(amount, 0.5) == 0)
            return fmt::format("{} {}", amount, symbol(larger));
    return fmt::format("{} {}", number, symbol(unit));
}

} // namespace

std::string CaptionWords::text(std::string_view key) const {
    const std::string_view written = field_text(block_, key);
    const Model& level = model_.outside && !model_.parameters.contains(written) ? *model_.outside : model_;
    const std::string& value = level.parameters[written].text;
    return value.empty() ? std::string(written) : value;
}

std::string CaptionWords::counted(std::string_view key, std::string_view one, std::string_view several) const {
    const std::string count = text(key);
    if (!is_plain_number(count))
        return fmt::format("{}: {}", several, count);
    return fmt::format("{} {}", count, count == "1" ? one : several);
}

std::string CaptionWords::servers(std::string_view key, std::string_view usually) const {
    const std::string several = has("called") ? written("called") : std::string(usually);
    return counted(key, several.ends_with('s') ? several.substr(0, several.size() - 1) : several, several);
}

std::string CaptionWords::time(std::string_view key) const {
    if (const std::string number = text(key); is_plain_number(number))
        return in_suitable_unit(number, model_.unit);
    const std::string time = boost::replace_all_copy(text(key), "+-", "±");
    const bool ends_in_number = !time.empty() && time.back() >= '0' && time.back() <= '9';
    return ends_in_number ? fmt::format("{} {}", time, symbol(model_.unit)) : time;
}

std::string CaptionWords::rate(std::string_view key) const {
    const std::string rate = text(key);
    if (const std::size_t per = rate.find(" / 1 ");
        per != std::string::npos && (unit_named(rate.substr(per + 5)) || rate.substr(per + 5) == "week"))
        return fmt::format("{} per {}", rate.substr(0, per), rate.substr(per + 5));
    return is_plain_number(rate) ? fmt::format("{} per {}", rate, symbol(model_.unit)) : "rate " + rate;
}

std::string CaptionWords::speed(std::string_view key) const {
    const std::string speed = text(key);
    const std::size_t end = speed.find_first_not_of("0123456789.");
    if (end == std::string::npos)
        return fmt::format("{} m/{}", speed, symbol(model_.unit));
    const std::string rest = boost::erase_all_copy(speed.substr(end), " ");
    const bool is_per_unit = rest == "/1s" || rest == "/1min" || rest == "/1h";
    return is_per_unit ? fmt::format("{} m/{}", speed.substr(0, end), rest.substr(2)) : speed;
}

std::string CaptionWords::choice(std::string_view key) const {
    const std::string_view value = field_text(block_, key);
    for (const Choice& choice : describe(block_.kind).field(key)->choices)
        if (choice.value == value)
            return boost::to_lower_copy(std::string(choice.label), std::locale::classic());
    return fmt::format("by {}", value);
}

std::string CaptionWords::units(std::string_view key) const {
    return units_caption(block_.fields[key].table);
}

std::string units_caption(const Table& units) {
    std::string caption;
    for (const Entry& entry : units)
        caption += fmt::format("{}{} {}", caption.empty() ? "" : ", ",
                               !is_for_same(entry.value) ? entry.value.text
                               : entry.value.text == "1" ? "the same"
                                                         : "the same " + entry.value.text,
                               entry.name);
    return caption.empty() ? "nothing" : caption;
}

} // namespace takt
