#pragma once

#include "engine/plan/compiler.hpp"

namespace takt::inline core {

/// Compiles the fields of one node by the rules in its kind's description. An absent field gives its default.
class Fields {
public:
    Fields(Compiler& compiler, Index node) : compiler(compiler), node_(node), flat_(compiler.flat.blocks[node]) {}

    const Value& operator[](std::string_view key) const { return flat_.source->fields[flat_.source_key(key)]; }
    bool has(std::string_view key) const { return !(*this)[key].empty(); }

    Formula formula(std::string_view key);
    /// For one entry of a field that is a table.
    Formula formula(std::string_view key, std::string_view entry, std::string_view text);
    std::vector<Formula> list(std::string_view key);
    /// Of a constant field.
    std::int64_t count(std::string_view key, std::int64_t if_absent = unlimited);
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

    Place place(std::string_view key, std::string_view entry = {}) const {
        return compiler.place_of(node_, key, entry);
    }
    void error(std::string_view key, std::string message) { compiler.error(place(key), std::move(message)); }
    void warn(std::string_view key, std::string message) { compiler.warn(place(key), std::move(message)); }

    const Block& source() const { return *flat_.source; }

    Compiler& compiler;

private:
    const Field& description(std::string_view key) const { return *describe(flat_.kind).field(key); }
    std::string_view text(std::string_view key) const;
    std::size_t choice_index(std::string_view key);

    Index node_;
    const FlatBlock& flat_;
};

} // namespace takt::inline core
