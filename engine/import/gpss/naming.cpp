#include "engine/import/gpss/naming.hpp"

#include "engine/expression/syntax.hpp"
#include "engine/expression/vocabulary.hpp"

#include <fmt/format.h>

#include <array>

namespace takt::gpss {

std::string_view noun_for(Class of_class) {
    static constexpr std::array nouns{"facility",  "storage", "queue", "chain",    "table",    "parameter",
                                      "savevalue", "switch",  "block", "function", "variable", "value"};
    return nouns[static_cast<std::size_t>(of_class)];
}

Naming::Naming(const Listing& listing) : listing_(listing), taken_{"and", "or", "not"} {
    for (const auto words : {builtin_words(), function_words(), draw_words()})
        for (const Word& word : words)
            taken_.emplace(word.name);
}

std::string Naming::spelling(std::string_view name) const {
    const auto found = listing_.spellings.find(name);
    return found == listing_.spellings.end() ? std::string(name) : found->second;
}

std::string Naming::title(const Subject& subject) const {
    if (subject.name.find_first_not_of("0123456789") != std::string::npos)
        return spelling(subject.name);
    if (subject.of_class == Class::parameter || subject.of_class == Class::savevalue)
        return (subject.of_class == Class::parameter ? 'P' : 'X') + subject.name;
    std::string numbered = fmt::format("{} {}", noun_for(subject.of_class), subject.name);
    numbered[0] = static_cast<char>(std::toupper(numbered[0]));
    return numbered;
}

const std::string& Naming::of(const Subject& subject, const std::string& part) {
    std::string& name = names_[{subject, part}];
    if (name.empty()) {
        const std::string wanted = part.empty() ? title(subject) : title(subject) + ' ' + part;
        name = fresh(taken_.contains(wanted) ? fmt::format("{} {}", wanted, noun_for(subject.of_class)) : wanted);
    }
    return name;
}

std::string Naming::fresh(std::string_view wanted) {
    // "Queue 2" would be another queue than "Queue 1".
    const bool is_numbered = wanted.find_last_of("0123456789") + 1 == wanted.size();
    std::string name = is_numbered ? std::string(wanted) : fresh_name(taken_, wanted);
    for (int n = 2; taken_.contains(name); ++n)
        name = fmt::format("{} ({})", wanted, n);
    return *taken_.insert(name).first;
}

std::string Naming::attribute(const Subject& subject, const std::string& part) {
    return spelled(of(subject, part));
}

std::string Naming::variable(const Subject& subject, const std::string& part, const std::string& first) {
    if (!variables.contains(of(subject, part)))
        variables.set(of(subject, part), first);
    return attribute(subject, part);
}

std::string Naming::parameter(const Subject& subject, const std::string& part, const std::string& value) {
    parameters.set(of(subject, part), value);
    return attribute(subject, part);
}

bool Naming::has_variable(const Subject& subject, const std::string& part) const {
    const auto found = names_.find({subject, part});
    return found != names_.end() && variables.contains(found->second);
}

std::vector<Subject> Naming::savevalues() const {
    std::vector<Subject> all;
    for (const auto& [key, name] : names_)
        if (key.first.of_class == Class::savevalue)
            all.push_back(key.first);
    return all;
}

std::string Naming::stand_in(const Subject& subject, Level level) {
    const std::string name =
        fmt::format("[{}${}${}]", noun_for(subject.of_class), static_cast<int>(level), subject.name);
    return stand_ins.try_emplace(name, subject, level).first->first;
}

} // namespace takt::gpss
