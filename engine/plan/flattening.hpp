#pragma once

#include "engine/plan/compile.hpp"

namespace takt {

/// A model with each instance of a component replaced by the blocks of its copies.
struct Flattened {
    Model model;
    Nesting nesting;
    /// By link, the number of its source's own link, in the model or component where that is written.
    std::vector<int> link_numbers;
    /// All are errors, and the rest is then of no use.
    std::vector<Problem> problems;
};

bool is_flat(const Model& model);
/// With `only`, just the instance of that name is replaced, and not those inside it. It is defined in
/// engine/components, since it builds on renaming and on settings.
Flattened flatten(const Model& model, const std::string& only = {});
/// Leads the problems of the flat model back to where their links are written, and keeps one of those that several
/// copies share.
void trace_back(std::vector<Problem>& problems, const Nesting& nesting, const std::vector<int>& link_numbers);

} // namespace takt
