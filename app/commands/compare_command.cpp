#include "app/commands/commands.hpp"
#include "app/commands/console.hpp"
#include "app/commands/options.hpp"
#include "app/commands/tables.hpp"
#include "engine/io/run_files.hpp"
#include "engine/study/diagnosis.hpp"
#include "engine/study/saved.hpp"
#include "engine/study/wording.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace takt {
namespace {

struct CompareCommand {
    std::string path;
    std::string study_name;
    std::vector<std::string> sweeps;
    std::vector<std::string> figures;
    StudyOptions options;

    void operator()(Crew& crew) const {
        Model model = options.load(path);
        Study study = saved_study(model, study_name, Study::Kind::compare);
        if (!options.scenarios.empty())
            study.scenarios = options.scenarios;
        for (const std::string& sweep : sweeps)
            study.vary.set(parse_setting(sweep).name, {});
        for (const std::string& sweep : sweeps)
            study.vary.entries.push_back(parse_setting(sweep));
        const std::vector<Scenario> versions = scenarios_of(model, study, options.completed({}).settings);
        if (versions.empty())
            throw InputError("nothing to compare: the model has no scenarios. Add some, or use --sweep NAME=1..5");
        std::vector<Design> designs = designs_for(model, versions);
        const Outline& first = outline(*designs.front().plan);
        const auto named = figures.empty() && !study.show.empty() ? std::vector{study.show} : figures;
        std::vector<Row> shown = named.empty() ? headline_rows(first) : std::vector<Row>();
        for (const std::string& figure : named)
            shown.push_back(first.rows[find_row(first.rows, parse_row(figure))]);
        Request request = options.request(replications_to_compare(model));

        const Supervision supervision(crew);
        const std::optional<Warmup> warmup = options.choose_warmup(crew, model, versions);
        if (warmup)
            designs = designs_for(model, versions);
        std::optional<RunFiles> files = options.open_files(crew, designs.front().plan);
        if (files)
            files->record(request, designs);
        const std::vector<Summary> summaries = replicate(crew, designs, request);
        review(summaries);

        Sheet periods;
        for (const Summary& summary : summaries) {
            if (hints_at_growth(summary))
                for (const std::string& block : find_growing(summary.outline().model, crew))
                    warn(fmt::format(R"(scenario "{}": the queue at "{}" grows without bound)", summary.design.name,
                                     block));
            if (options.writes_files() && summary.outline().report_every > 0)
                append_sheet(
                    periods, "scenario", summary.design.name,
                    periods_sheet(summary.rows(), report_by_period(crew, summary.design.plan, summary.replications)));
        }
        const Sheet sheet = files || options.format != Format::table ? comparison_sheet(summaries) : Sheet();
        if (files) {
            files->add("summary.csv", sheet);
            if (!periods.header.empty())
                files->add("periods.csv", periods);
            if (warmup)
                files->add("warmup.csv", warmup_sheet(*warmup));
            files->commit();
        }
        switch (options.format) {
        case Format::table: return print(comparison_table(summaries, shown));
        case Format::csv: return options.print_csv(sheet);
        case Format::json:
            return print(study_json(summaries.front()).add("summary", json(sheet)).lines("{}", "") + '\n');
        }
    }
};

} // namespace

void add_compare_command(CLI::App& app, Crew& crew) {
    const auto compare = std::make_shared<CompareCommand>();
    CLI::App* command =
        app.add_subcommand("compare", "Compare scenarios, or the values of a sweep, on the same random numbers");
    command->add_option("MODEL", compare->path, "The model file")->required()->type_name("");
    add_repeated_option(*command, "--sweep", compare->sweeps, "NAME=VALUES",
                        "Try each value, as in agents=40..50, load=0.5..0.9:0.1 or Lathes.order=fifo,lifo");
    add_repeated_option(*command, "--show", compare->figures, "FIGURE",
                        "What the table shows, such as Out.flow_time_p95");
    add_study_option(*command, compare->study_name);
    compare->options.add_to(*command, crew);
    command->callback([compare, &crew] { (*compare)(crew); });
}

} // namespace takt
