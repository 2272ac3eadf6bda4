#pragma once

#include "engine/edit/definitions.hpp"

#include <algorithm>
#include <functional>
#include <memory>

namespace takt::ui {

/// The blocks of one kind that a page edits together. They are known by their numbers, which outlast a renaming.
class EditedBlocks {
public:
    explicit EditedBlocks(std::vector<int> numbers)
        : numbers_(std::make_shared<const std::vector<int>>(std::move(numbers))) {}

    bool are_several() const { return numbers_->size() > 1; }
    const Block& first(const Model& model) const { return model.blocks[numbers_->front()]; }

    bool differ(const Model& model, std::string_view key) const {
        return std::ranges::any_of(*numbers_,
                                   [&](int n) { return model.blocks[n].fields[key] != first(model).fields[key]; });
    }

    /// Empty where they differ.
    Value value(const Model& model, std::string_view key) const {
        return differ(model, key) ? Value() : first(model).fields[key];
    }

    void set(Model& model, std::string_view key, const Value& value) const {
        for (const int n : *numbers_)
            set_field(model.blocks[n], key, value);
    }

    void for_each(Model& model, const std::function<void(Block&)>& change) const {
        for (const int n : *numbers_)
            change(model.blocks[n]);
    }

private:
    std::shared_ptr<const std::vector<int>> numbers_;
};

} // namespace takt::ui
