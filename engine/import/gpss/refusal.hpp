#pragma once

#include <fmt/format.h>

#include <stdexcept>

namespace takt::gpss {

/// What cannot be translated, and why.
class Refusal : public std::runtime_error {
public:
    explicit Refusal(const std::string& cause, int line = 0) : std::runtime_error(cause), line(line) {}

    /// 0 until it is known.
    int line;
};

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
    throw Refusal(fmt::format(cause, std::forward<Arguments>(arguments)...));
}

/// Does the work, and gives this line to a refusal that has none yet.
decltype(auto) at_line(int line, const auto& work) {
    try {
        return work();
    } catch (Refusal& refusal) {
        if (refusal.line == 0)
            refusal.line = line;
        throw;
    }
}

} // namespace takt::gpss
