#include "app/commands/commands.hpp"
#include "app/commands/console.hpp"
#include "app/commands/options.hpp"
#include "app/commands/tables.hpp"
#include "engine/io/run_files.hpp"
#include "engine/study/saved.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace takt {
namespace {

std::string search_json(const SearchResult& result, const Sheet& tried) {
    Members best;
    if (result.best)
        for (const auto& [name, value] : result.best->settings)
            best.add(name, value.text);
    const Estimate objective = result.best ? result.best->objective : Estimate();
    return Members()
        .add("best", result.best ? best.object() : "null")
        .add("objective", json_number(objective.mean))
        .add("objective_half_width", json_number(objective.half_width))
        .text("verdict", search_verdict(result))
        .add("partial", result.partial ? "true" : "false")
        .add("replications", std::to_string(result.replications))
        .add("tried", json(tried))
        .lines("{}", "");
}

/// The name of the model's only search, or of the one that was last asked in the window; empty if it has none.
std::string usual_search(const Model& model) {
    std::vector<std::string> names;
    for (const Study& study : model.studies)
        if (study.kind == Study::Kind::search)
            names.push_back(study.name);
    if (names.size() <= 1)
        return names.empty() ? "" : names.front();
    if (std::ranges::count(names, unnamed_search) == 0)
        throw InputError(fmt::format(R"(say with --study which search to repeat: "{}")", fmt::join(names, R"(", ")")));
    return unnamed_search;
}

struct OptimizeCommand {
    std::string path;
    std::string study_name;
    std::vector<std::string> ranges;
    std::string minimize;
    std::string maximize;
    std::vector<std::string> constraints;
    StudyOptions options;

    /// Any option of a search sets the model's own aside.
    Goal goal_for(const Model& model) const {
        const bool is_asked = !ranges.empty() || !minimize.empty() || !maximize.empty() || !constraints.empty();
        if (is_asked && !study_name.empty())
            throw InputError("--study repeats a search as it was saved, so it takes no range, objective or constraint");
        Goal goal = is_asked ? Goal{{}, minimize + maximize, !maximize.empty(), constraints}
                             : goal_of(saved_study(model, study_name.empty() ? usual_search(model) : study_name,
                                                   Study::Kind::search));
        for (const std::string& range : ranges)
            goal.ranges.push_back(parse_range(range));
        if (goal.objective.empty())
            throw InputError("say what to look for with --minimize or --maximize");
        return goal;
    }

    void operator()(Crew& crew) const {
        const SharedPlan plan = options.load_one_design(path).plan;
        Model model = outline(*plan).written();
        const Goal goal = goal_for(model);
        Request request = options.request(model.run.replications);
        std::optional<RunFiles> files = options.open_files(crew, plan, {"search.csv"});

        const Supervision supervision(crew);
        options.choose_warmup(crew, model);
        const SearchResult result =
            search(crew, model, goal, [](const SearchResult& so_far) { note_progress(best_so_far(so_far)); });
        const Sheet tried = search_sheet(goal, result);
        if (!result.best || result.partial)
            warn(search_verdict(result));
        switch (options.format) {
        case Format::table: print(search_table(goal, result, model)); break;
        case Format::csv: options.print_csv(tried); break;
        case Format::json: print(search_json(result, tried) + '\n'); break;
        }

        if (options.writes_files() && result.best && !result.partial) {
            const std::vector<Design> winner = designs_for(model, {{"", result.best->settings}});
            if (files)
                files->record(request, winner);
            const std::vector<Summary> best = replicate(crew, winner, request);
            review(best);
            if (files)
                files->add("summary.csv", summary_sheet(best.front()));
        }
        if (files) {
            files->add("search.csv", tried);
            files->commit();
        }
    }
};

} // namespace

void add_optimize_command(CLI::App& app, Crew& crew) {
    const auto optimize = std::make_shared<OptimizeCommand>();
    CLI::App* command = app.add_subcommand("optimize", "Search for the best values of parameters");
    command->add_option("MODEL", optimize->path, "The model file")->required()->type_name("");
    add_repeated_option(*command, "--vary", optimize->ranges, "NAME=LOW..HIGH[:STEP]",
                        "A parameter or field and its range, as in agents=40..60 or speed=1..2:0.1");
    CLI::Option* minimize =
        command->add_option("--minimize", optimize->minimize, "An expression over the report and the parameters")
            ->type_name("EXPR");
    command->add_option("--maximize", optimize->maximize, "The same, where more is better")
        ->type_name("EXPR")
        ->excludes(minimize);
    add_repeated_option(*command, "--subject-to", optimize->constraints, "EXPR",
                        "A condition, such as 'Calls.within_target >= 0.8'");
    add_study_option(*command, optimize->study_name);
    optimize->options.add_to(*command, crew);
    command->callback([optimize, &crew] { (*optimize)(crew); });
}

} // namespace takt
