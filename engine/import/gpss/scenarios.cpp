#include "engine/import/gpss/scenarios.hpp"

#include "engine/edit/names.hpp"
#include "engine/expression/syntax.hpp"
#include "engine/import/gpss/refusal.hpp"

#include <algorithm>
#include <ranges>

namespace takt::gpss {
namespace {

/// All that a scenario can set.
Table settings_of(const Model& model) {
    Table settings = model.parameters;
    settings.entries.append_range(model.resources.entries);
    for (const Block& block : model.blocks)
        for (const auto& [key, value] : block.fields)
            if (key != "notes" && !value.text.empty())
                settings.entries.push_back({block.name + '.' + key, value});
    return settings;
}

/// Without what a scenario can set, and what only differs with the lines or the random numbers.
Model frame_of(Model model) {
    model.notes.clear();
    model.run.seed = 0;
    std::ranges::sort(model.blocks, {}, &Block::name);
    std::ranges::stable_sort(model.links, {}, &Link::from);
    for (Table* table : {&model.parameters, &model.resources})
        for (Entry& entry : table->entries)
            entry.value = {};
    for (Block& block : model.blocks)
        for (Entry& field : block.fields.entries)
            field.value.text.clear();
    return model;
}

/// A scenario cannot set a variable's first value or the run's end, but it can set a parameter that gives them.
void make_parameters(std::vector<Run>& runs) {
    const auto make = [&](const std::string& wanted, const auto& text_in) {
        if (std::ranges::all_of(runs, [&](Run& run) { return text_in(run.model) == text_in(runs[0].model); }))
            return;
        const std::string name = fresh_name(names_in(runs[0].model), wanted);
        for (Run& run : runs)
            run.model.parameters.set(name, std::exchange(text_in(run.model), spelled(name)));
    };
    make("run end", [](Model& model) -> std::string& { return model.run.end; });
    const auto has_same_variables = [&](const Run& run) {
        return std::ranges::equal(run.model.variables, runs[0].model.variables, {}, &Entry::name, &Entry::name);
    };
    if (std::ranges::all_of(runs, has_same_variables))
        for (std::size_t n = 0; n < runs[0].model.variables.size(); ++n)
            make(runs[0].model.variables.entries[n].name + " at first",
                 [n](Model& model) -> std::string& { return model.variables.entries[n].value.text; });
}

} // namespace

void add_scenarios(Model& model, std::vector<Run> runs) {
    make_parameters(runs);
    model = runs.front().model;
    const Model frame = frame_of(model);
    std::vector<Table> settings;
    for (const Run& run : runs) {
        if (frame_of(run.model) != frame)
            throw Refusal(
                "this run differs from the first by more than the numbers of blocks and statements. Put it in "
                "a file of its own.",
                run.line);
        settings.push_back(settings_of(run.model));
    }
    for (const auto& [n, own] : std::views::enumerate(settings)) {
        Table differing;
        for (const auto& [name, value] : own)
            if (std::ranges::any_of(settings, [&](const Table& other) { return other[name] != value; }))
                differing.set(name, value);
        model.scenarios.set(fmt::format("Run {}", n + 1), differing);
    }
}

} // namespace takt::gpss
