#include "ui/playback/levels.hpp"

#include "engine/model/kinds.hpp"
#include "engine/study/wording.hpp"
#include "ui/playback/length_curves.hpp"

namespace takt::ui {

Level::Level(const Plan& plan, std::string written) : text(std::move(written)) {
    const Model& model = outline(plan).model;
    for (int block = 0; block < std::ssize(model.blocks); ++block)
        if (has_length_curve(model.blocks[block].kind) &&
            text == row_expression({model.blocks[block].name, "", "length"}))
            queue = block;
    for (std::size_t n = 0; n < model.resources.size(); ++n)
        if (text == row_expression({model.resources.entries[n].name, "", "in_use"}))
            read = [n](const Simulation& run) { return run.snapshot(0, 0).resources[n].in_use; };
    if (text == "in_system" && !model.variables.contains(text))
        read = [](const Simulation& run) { return run.snapshot(0, 0).alive; };
    if (!read)
        read = [watch = Watch(plan, text)](const Simulation& run) { return watch.value(run); };
}

Levels levels_in(const Plan& plan, const std::vector<std::string>& texts) {
    std::vector<Level> levels;
    for (const std::string& text : texts) {
        try {
            levels.emplace_back(plan, text);
        } catch (const InputError&) {
            continue; // An edit has taken away what it names, and an undo may bring that back.
        }
    }
    return std::make_shared<const std::vector<Level>>(std::move(levels));
}

} // namespace takt::ui
