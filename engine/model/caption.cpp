#include "engine/model/caption.hpp"

#include "engine/model/kinds.hpp"
#include "engine/model/people.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

namespace takt {

std::string CaptionWords::text(std::string_view key) const {
    const std::string_view written = field_text(block_, key);
    const std::string& value = model_.parameters[written].text;
    return value.empty() ? std::string(written) : value;
}

std::string CaptionWords::time(std::string_view key) const {
    const std::string time = boost::replace_all_copy(text(key), "+-", "±");
    const bool ends_in_number = !time.empty() && time.back() >= '0' && time.back() <= '9';
    return ends_in_number ? fmt::format("{} {}", time, symbol(model_.unit)) : time;
}

std::string CaptionWords::rate(std::string_view key) const {
    const std::string rate = text(key);
    const bool is_number = rate.find_first_not_of("0123456789.") == std::string::npos;
    return is_number ? fmt::format("{} per {}", rate, symbol(model_.unit)) : "rate " + rate;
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
