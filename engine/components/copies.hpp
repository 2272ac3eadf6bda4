#pragma once

#include "engine/edit/names.hpp"
#include "engine/model/problem.hpp"

#include <list>
#include <memory>

namespace takt {

struct Instance;

/// One copy of a component, or at the root the model itself. Nothing of it is made yet but its parameters.
struct Copy {
    /// What a name that is written here is called in the flat model.
    std::string resolved(const std::string& name) const;
    std::string resolved_expression(const std::string& expression) const;

    const Model* body = nullptr;
    /// Owns the body, if settings have made that differ from the component.
    std::shared_ptr<const Model> altered;
    std::shared_ptr<const Names> own;
    const Copy* outer = nullptr;
    /// Such as `Lines 2/Cells 3/`.
    std::string prefix;
    /// Those under which it is reported with others: `Lines 2/Cells/` and `Lines/Cells/`.
    std::vector<std::string> shared_prefixes;
    /// Whether `copy` means its number.
    bool has_number = false;
    /// As in the flat model.
    std::vector<Entry> parameters;
    /// In the order of their blocks.
    std::list<Instance> instances;
};

struct Instance {
    const Block* block = nullptr;
    const Model* component = nullptr;
    std::list<Copy> copies;
};

/// Works out all the copies that a model asks for, at any depth, and stops as soon as they would pass a limit. With
/// `only`, just those of that instance.
std::unique_ptr<Copy> list_copies(const Model& model, const std::string& only, std::vector<Problem>& problems);

} // namespace takt
