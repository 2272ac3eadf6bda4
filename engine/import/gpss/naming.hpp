#pragma once

#include "engine/edit/names.hpp"
#include "engine/import/gpss/program.hpp"

namespace takt::gpss {

/// Gives the program's things their names in the model, where all share one set of names, and declares its variables
/// and parameters as they come to be needed. A `part` is something that the model keeps beside a subject, such as the
/// `entries` of a queue.
class Naming {
public:
    /// What is read of a facility, storage or queue.
    enum class Level : std::uint8_t { contents, room };
    using Reading = std::pair<Subject, Level>;

    explicit Naming(const Listing& listing);

    /// As the program first wrote it.
    std::string spelling(std::string_view name) const;
    /// The same, or "Queue 2" for a number.
    std::string title(const Subject& subject) const;
    /// The same name each time.
    const std::string& of(const Subject& subject, const std::string& part = {});
    /// Another name each time.
    std::string fresh(std::string_view wanted);

    /// These three are spelt for an expression.
    std::string attribute(const Subject& subject, const std::string& part = {});
    std::string variable(const Subject& subject, const std::string& part = {}, const std::string& first = "0");
    std::string parameter(const Subject& subject, const std::string& part, const std::string& value);

    bool has_variable(const Subject& subject, const std::string& part) const;
    std::vector<Subject> savevalues() const;

    /// How a level is read depends on the blocks that the subject becomes, so this stands in until they are known.
    /// Only such a stand-in has a `$`.
    std::string stand_in(const Subject& subject, Level level);

    Table variables;
    Table parameters;
    std::map<std::string, Reading, std::less<>> stand_ins;

private:
    const Listing& listing_;
    Names taken_;
    std::map<std::pair<Subject, std::string>, std::string> names_;
};

inline bool reads_level(std::string_view expression) {
    return expression.contains('$');
}

/// Such as "facility".
std::string_view noun_for(Class of_class);

/// For an attribute or variable that the translation itself needs.
inline Subject helper(std::string name) {
    return {Class::symbol, std::move(name)};
}

} // namespace takt::gpss
