#include "engine/import/gpss/gpss.hpp"

#include "engine/data/formats/bytes.hpp"
#include "engine/data/text.hpp"
#include "engine/edit/tidy.hpp"
#include "engine/import/gpss/passes.hpp"
#include "engine/import/gpss/refusal.hpp"
#include "engine/import/gpss/scenarios.hpp"
#include "engine/import/gpss/source_text.hpp"
#include "engine/model/limits.hpp"
#include "engine/plan/compile.hpp"

#include <algorithm>
#include <ranges>

namespace takt::gpss {
namespace {

/// Enough for an interval, which GPSS does not give.
constexpr std::int64_t usual_replications = 100;

/// Takt's own checks find such things as a time that could be negative.
void refuse_faults(Written written) {
    if (written.model.run.end.empty())
        written.model.run.end = "1";
    for (const Problem& problem : compile(written.model).problems)
        if (problem.severity == Problem::Severity::error)
            throw Refusal(problem.text(), written.lines[problem.place.name]);
}

void drop_unused_parameters(Model& model) {
    Names used;
    for_each_expression(model, [&](std::string& expression) { used.merge(words_of(expression)); });
    std::erase_if(model.parameters.entries, [&](const Entry& parameter) { return !used.contains(parameter.name); });
}

void warn_of_ties(Flow& flow) {
    if (!flow.tying_lines.empty() && !flow.order_matters.empty())
        flow.warnings.push_back(
            fmt::format("entities can move at the same instant, and their order could matter on {}. "
                        "Takt may break such a tie otherwise than GPSS",
                        lines_text(flow.order_matters)));
}

Imported translate(const Program& program, const Listing& listing, const std::string& end) {
    Flow flow(program, listing);
    RunSettings run{.replications = usual_replications};
    unfold(flow);
    join_waits(flow);
    skip_junctions(flow);
    lower_queues(flow);
    lower_equipment(flow);
    const bool has_end = lower_ending(flow, run);
    fuse_junctions(flow, false);
    form_stations(flow);
    fuse_junctions(flow, true);
    if (const auto& seeds = program.seeds; seeds && !(*seeds)['A'].empty())
        run.seed = static_cast<std::uint64_t>(
            std::clamp(at_line(seeds->line, [&] { return flow.translator.constant((*seeds)['A']); }), 0.0, 1e15));

    Written written = write_model(flow, listing);
    if (written.model.blocks.empty())
        throw Refusal("it has no GENERATE block");
    written.model.run = run;
    if (!has_end)
        written.model.run.end = end;
    // A fault of the run's end has no name, and lies with the timer.
    written.lines[""] = flow.timer_lines.empty() ? 0 : *flow.timer_lines.begin();
    drop_unused_parameters(written.model);
    refuse_faults(written);
    warn_of_ties(flow);
    Imported imported{
        .model = std::move(written.model), .warnings = std::move(flow.warnings), .needs_end = !has_end && end.empty()};
    if (has_end && !end.empty())
        imported.warnings.emplace_back("the program ends its run itself, so the end that was given is not used");
    return imported;
}

std::string note_on_end(const Imported& imported) {
    const Model& model = imported.model;
    if (!model.run.end.empty())
        return fmt::format("The run ends at {}{}. GPSS has no unit of time, so times are shown as minutes.",
                           model.run.end, model.run.warmup.empty() ? "" : ", after a warm-up of " + model.run.warmup);
    return fmt::format("{}GPSS has no unit of time, so times are shown as minutes.",
                       imported.needs_end ? "" : "A sink counts the entities that end the run. ");
}

Imported translate_text(std::string_view text, bool is_world, const std::string& end) {
    Listing listing = read_statements(text);
    const std::vector<Program> programs = programs_of(listing, is_world);
    Imported imported = translate(programs.front(), listing, end);
    imported.warnings.insert_range(imported.warnings.begin(), listing.warnings);
    imported.notes.push_back(note_on_end(imported));
    if (programs.front().is_gpss_h)
        imported.notes.emplace_back("It was read as GPSS/H, in which VARIABLE, ASSIGN and SAVEVALUE drop fractions.");
    if (programs.size() == 1)
        return imported;
    std::vector<Run> runs;
    runs.reserve(programs.size());
    for (const Program& program : programs)
        runs.push_back({translate(program, listing, end).model, program.starts.back().line});
    add_scenarios(imported.model, std::move(runs));
    imported.notes.push_back(
        fmt::format("Its {} runs are {}.", programs.size(),
                    imported.model.scenarios.empty() ? "alike, and so replications" : "scenarios"));
    return imported;
}

} // namespace
} // namespace takt::gpss

namespace takt {

bool is_gpss_program(const std::filesystem::path& file) {
    if (const std::string suffix = folded(file.extension().string()); suffix == ".gps" || suffix == ".gpss")
        return true;
    try {
        const std::string bytes = read_data_bytes(file, 1 << 16);
        return gpss::is_world_file(bytes) || gpss::looks_like_program(bytes);
    } catch (const InputError&) {
        return false; // Whoever reads it next says why.
    }
}

Imported translate_gpss(std::string bytes, const std::string& file_name, const std::string& end) {
    if (std::ssize(bytes) > limits::gpss_file_bytes)
        throw InputError(
            fmt::format("{} is larger than the limit of {} MB.", file_name, limits::gpss_file_bytes >> 20));
    try {
        const bool is_world = gpss::is_world_file(bytes);
        Imported imported = gpss::translate_text(gpss::source_text(std::move(bytes), file_name), is_world, end);
        for (const std::string& warning : imported.warnings)
            imported.model.notes += fmt::format("{}Warning: {}", imported.model.notes.empty() ? "" : "\n", warning);
        imported.model.name = std::filesystem::path(file_name).stem().string();
        return imported;
    } catch (const gpss::Refusal& refusal) {
        const std::string_view cause = refusal.what();
        throw InputError(fmt::format("{}{}: {}{}", file_name,
                                     refusal.line > 0 ? fmt::format(", line {}", refusal.line) : "", cause,
                                     cause.ends_with('.') || cause.ends_with('?') ? "" : "."));
    }
}

Imported import_gpss(const std::filesystem::path& file, const std::string& end) {
    Imported imported =
        translate_gpss(read_data_bytes(file, limits::gpss_file_bytes + 1), file.filename().string(), end);
    tidy(imported.model);
    return imported;
}

} // namespace takt
