#pragma once

#include "engine/model/model.hpp"

namespace takt {

/// A block's fields in the words from which its kind makes the line under its name.
class CaptionWords {
public:
    CaptionWords(const Model& model, const Block& block) : model_(model), block_(block) {}

    bool has(std::string_view key) const { return block_.fields.contains(key); }
    bool is_drawn() const { return model_.floor.lines.contains(block_.name); }
    std::string written(std::string_view key) const { return block_.fields[key].text; }
    /// With a parameter's value in place of its name.
    std::string text(std::string_view key) const;
    /// Such as "3 machines", or "machines: on_shift" where that is no plain number.
    std::string counted(std::string_view key, std::string_view one, std::string_view several) const;
    /// The same for servers, by what the block calls them.
    std::string servers(std::string_view key, std::string_view usually) const;
    /// With the model's unit after a number, or a larger unit that suits it better.
    std::string time(std::string_view key) const;
    std::string rate(std::string_view key) const;
    /// Such as "0.5 m/s".
    std::string speed(std::string_view key) const;
    /// Its label in lower case, or "by" and the expression.
    std::string choice(std::string_view key) const;
    std::string units(std::string_view key) const;

private:
    const Model& model_;
    const Block& block_;
};

/// Such as "2 Nurse, 1 Doctor".
std::string units_caption(const Table& units);

} // namespace takt
