#pragma once

#include "engine/model/model.hpp"

namespace takt {

/// A block's fields in the words from which its kind makes the line under its name.
class CaptionWords {
public:
    CaptionWords(const Model& model, const Block& block) : model_(model), block_(block) {}

    bool has(std::string_view key) const { return block_.fields.contains(key); }
    bool is_drawn() const { return model_.floor.lines.contains(block_.name); }
    /// With a parameter's value in place of its name.
    std::string text(std::string_view key) const;
    /// With the model's unit after a number.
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
