#include "engine/plan/fields.hpp"

#include "engine/expression/spelling.hpp"
#include "engine/plan/people.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt::inline core {
namespace {

Rules rules_of(const Field& field) {
    const bool is_duration = field.type == FieldType::duration || field.type == FieldType::setup;
    const bool is_count = field.type == FieldType::count || field.type == FieldType::units;
    const Wanted wanted = is_duration ? Wanted::duration : field.may_be_text ? Wanted::anything : Wanted::number;
    return {wanted, field.reach, is_count, field.least.value_or(is_duration || is_count ? 0 : Rules().least)};
}

} // namespace

Fields Fields::within(std::string_view key, const Entry& entry) const {
    Fields view = *this;
    view.outer_key_ = key;
    view.entry_ = &entry;
    return view;
}

const Value& Fields::operator[](std::string_view key) const {
    return entry_ ? entry_->value.table[key.substr(key.find('.') + 1)] : flat_.source->fields[flat_.source_key(key)];
}

Place Fields::place(std::string_view key, std::string_view entry) const {
    if (!entry_)
        return compiler.place_of(node_, key, entry);
    const std::string_view own = key.substr(key.find('.') + 1);
    return compiler.place_of(node_, outer_key_,
                             fmt::format("{}, {}{}{}", entry_->name, own, entry.empty() ? "" : ", ", entry));
}

/// A part may read fields that only its compound has, or to which that adds choices.
const Field& Fields::description(std::string_view key) const {
    const Field* outer = describe(flat_.source->kind).field(key);
    return outer ? *outer : *describe(flat_.kind).field(key);
}

std::string_view Fields::text(std::string_view key) const {
    const std::string& written = (*this)[key].text;
    return written.empty() ? description(key).fallback : written;
}

Formula Fields::formula(std::string_view key) {
    return formula(key, "", text(key));
}

Formula Fields::formula(std::string_view key, std::string_view entry, std::string_view text) {
    return text.empty() ? Formula() : compiler.formula(text, place(key, entry), rules_of(description(key)));
}

std::vector<Formula> Fields::list(std::string_view key) {
    std::vector<Formula> formulas;
    if (!has(key))
        return formulas;
    for (const std::string& item : list_items(text(key)))
        formulas.push_back(formula(key, formulas.empty() ? "" : fmt::to_string(formulas.size() + 1), item));
    return formulas;
}

std::int64_t Fields::count(std::string_view key, std::int64_t if_absent) {
    const Formula given = formula(key);
    return given ? to_count(given.value) : if_absent;
}

std::size_t Fields::choice_index(std::string_view key) {
    const std::vector<Choice>& choices = description(key).choices;
    const std::string_view given = text(key);
    if (const auto found = std::ranges::find(choices, given, &Choice::value); found != choices.end())
        return static_cast<std::size_t>(found - choices.begin());
    std::vector<std::string_view> known;
    for (const Choice& choice : choices)
        if (!choice.value.empty())
            known.push_back(choice.value);
    error(key, fmt::format(R"("{}" is none of {}.{})", given, fmt::join(known, ", "), did_you_mean(given, known)));
    return 0;
}

Claims Fields::claims(std::string_view key) {
    Claims claims;
    for (const Entry& entry : (*this)[key].table)
        if (const std::optional<Claim> claim = compile_claim(*this, key, entry))
            claims.push_back(*claim);
    check_together(compiler, claims, place(key));
    for (const Claim& claim : claims)
        for (const Index resource : compiler.plan.suppliers(claim.resource))
            if (compiler.plan.resources[resource].moves())
                compiler.plan[node_].calls = resource;
    return claims;
}

std::vector<Assignment> Fields::assignments(std::string_view key) {
    std::vector<Assignment> all;
    for (const auto& [name, value] : (*this)[key].table)
        all.push_back(compiler.assignment(name, value.text, place(key, name)));
    return all;
}

} // namespace takt::inline core
