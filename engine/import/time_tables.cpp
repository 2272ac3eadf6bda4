#include "engine/data/cells.hpp"
#include "engine/data/replayed_files.hpp"
#include "engine/edit/layout.hpp"
#include "engine/edit/names.hpp"
#include "engine/expression/syntax.hpp"
#include "engine/import/import.hpp"

#include <fmt/format.h>

namespace takt {
namespace {

/// Returns its name as an expression spells it.
std::string add_schedule(Model& model, const TimeTable& table, const std::string& name) {
    const auto start = ReplayedFiles(model).start();
    if (!start && table.first_day)
        model.run.start = date_text(*table.first_day);
    model.schedules.push_back(table.schedule(fresh_name(names_in(model), name), start));
    return spelled(model.schedules.back().name);
}

void end_after(Model& model, const TimeTable& table) {
    if (model.run.end.empty())
        model.run.end = fmt::format("{} d", table.days());
}

} // namespace

Model model_for_time_table(const std::filesystem::path& file, const TimeTable& table) {
    Model model{.name = file.stem().string()};
    if (table.is_staff) {
        model.notes = fmt::format("The resource {} works the shifts of {}. Add the blocks that use it.",
                                  add_staff(model, table), file.filename().string());
        end_after(model, table);
        return model;
    }
    model.notes = fmt::format("Entities arrive at random, at the rates of {}.", file.filename().string());
    model.blocks = {{"Arrivals", BlockKind::generator}, {"Done", BlockKind::sink}};
    model.links = {{"Arrivals", "Done"}};
    model.layout = {{"Arrivals", {}}, {"Done", {card_size(BlockKind::generator).width + 400, 0}}};
    follow_rates(model, "Arrivals", table);
    return model;
}

void follow_rates(Model& model, const std::string& generator, const TimeTable& rates) {
    const std::string schedule = add_schedule(model, rates, "arrivals_per_hour");
    model.block(generator)->fields.set("rate", schedule + " / 1 h");
    end_after(model, rates);
}

std::string add_staff(Model& model, const TimeTable& shifts) {
    const std::string schedule = add_schedule(model, shifts, "on_duty");
    std::string name = fresh_name(names_in(model), "Staff");
    model.resources.set(name, schedule);
    return name;
}

} // namespace takt
