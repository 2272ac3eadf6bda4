#pragma once

#include "engine/plan/compiler.hpp"

namespace takt::inline core {

/// Compiles the fields of one node by the rules in its kind's description. An absent field gives its default.
class Fields {
public:
    Fields(Compiler& compiler, Index node) : compiler(compiler), node_(node), flat_(compiler.flat.blocks[node]) {}

    /// A view of one entry of a field that is a table of tables, such as the second stop in `failures.more`. In it,
    /// `failures.repair` is that entry's `repair`.
    Fields within(std::string_view key, const Entry& entry) const;

    const Value& operator[](std::string_view key) const;
    bool has(std::string_view key) const { return !(*this)[key].empty(); }

    Formula formula(std::string_view key);
    /// For one entry of a field that is a table.
    Formula formula(std::string_view key, std::string_view entry, std::string_view text);
    std::vector<Formula> list(std::string_view key);
    /// Of a constant field.
    std::int64_t count(std::string_view key, std::int64_t if_absent = unlimited);
    /// Of a constant field that must be there, and be finite and above 0. NaN after an error.
    double positive(std::string_view key) { return compiler.positive(text(key), place(key)); }
    /// The position of the field's value among its choices.
    template <class Enum>
    Enum choice(std::string_view key) {
        return static_cast<Enum>(choice_index(key));
    }
    Claims claims(std::string_view key);
    std::vector<Assignment> assignments(std::string_view key);
    Index stream(std::string_view key) { return compiler.stream(place(key)); }
    /// Has the node told whenever the formula's value may have changed.
    void follow(const Formula& formula) { compiler.plan.followers.push_back({formula, node_}); }

    Place place(std::string_view key, std::string_view entry = {}) const;
    void error(std::string_view key, std::string message) { compiler.error(place(key), std::move(message)); }
    void warn(std::string_view key, std::string message) { compiler.warn(place(key), std::move(message)); }

    const Block& source() const { return *flat_.source; }

    Compiler& compiler;

private:
    const Field& description(std::string_view key) const;
    std::string_view text(std::string_view key) const;
    std::size_t choice_index(std::string_view key);

    Index node_;
    const FlatBlock& flat_;
    /// Of a view.
    std::string_view outer_key_;
    const Entry* entry_ = nullptr;
};

} // namespace takt::inline core
