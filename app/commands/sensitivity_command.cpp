#include "app/commands/commands.hpp"
#include "app/commands/console.hpp"
#include "app/commands/options.hpp"
#include "app/commands/tables.hpp"
#include "engine/study/wording.hpp"

#include <CLI/CLI.hpp>

namespace takt {
namespace {

struct SensitivityCommand {
    std::string path;
    std::string study_name;
    std::string figure;
    StudyOptions options;

    Row row_in(const Outline& shape) const {
        const Study study = saved_study(shape.model, study_name, Study::Kind::sensitivity);
        const std::string& named = figure.empty() ? study.show : figure;
        return named.empty() ? headline_rows(shape).front() : shape.rows[find_row(shape.rows, parse_row(named))];
    }

    void operator()(Crew& crew) const {
        Design design = options.load_one_design(path);
        const SharedPlan plan = design.plan;
        Model model = outline(*plan).written();
        const Row row = row_in(outline(*plan));
        std::optional<RunFiles> files = options.open_files(crew, plan, {"sensitivity.csv"});

        const Supervision supervision(crew);
        const std::optional<Warmup> warmup = options.choose_warmup(crew, model);
        // A precision is that of the model as it is, and settles the replications of all.
        Request request = options.request(replications_to_compare(model));
        if (warmup)
            design.plan = compile_or_throw(model);
        if (files)
            files->record(request, {design});
        if (options.writes_files() || !request.precisions.empty()) {
            const std::vector<Summary> alone = replicate(crew, {design}, request);
            review(alone);
            request.replications = alone.front().replications;
        }
        const Sensitivity found = find_sensitivity(crew, model, request.replications);
        review({found.base});

        const Sheet sheet = sensitivity_sheet(found, row);
        if (files) {
            files->add("summary.csv", summary_sheet(found.base));
            files->add("sensitivity.csv", sheet);
            if (warmup)
                files->add("warmup.csv", warmup_sheet(*warmup));
            files->commit();
        }
        switch (options.format) {
        case Format::table: return print(sensitivity_table(found, row));
        case Format::csv: return options.print_csv(sheet);
        case Format::json: return print(study_json(found.base).add("sensitivity", json(sheet)).lines("{}", "") + '\n');
        }
    }
};

} // namespace

void add_sensitivity_command(CLI::App& app, Crew& crew) {
    const auto sensitivity = std::make_shared<SensitivityCommand>();
    CLI::App* command = app.add_subcommand("sensitivity", "Move each input a little, and rank them by what that does");
    command->add_option("MODEL", sensitivity->path, "The model file")->required()->type_name("");
    command->add_option("--show", sensitivity->figure, "The figure to rank them for, such as Out.flow_time_p95")
        ->type_name("FIGURE");
    add_study_option(*command, sensitivity->study_name);
    sensitivity->options.add_to(*command, crew);
    command->callback([sensitivity, &crew] { (*sensitivity)(crew); });
}

} // namespace takt
