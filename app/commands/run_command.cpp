#include "app/commands/commands.hpp"
#include "app/commands/console.hpp"
#include "app/commands/model_files.hpp"
#include "app/commands/options.hpp"
#include "app/commands/tables.hpp"
#include "engine/io/json.hpp"
#include "engine/io/run_files.hpp"
#include "engine/study/diagnosis.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <set>

namespace takt {
namespace {

/// Everything that `run` finds out about one model.
struct Findings {
    Summary summary;
    std::optional<Warmup> warmup;
    std::vector<Period> periods;
    std::optional<Theory> theory;
    std::vector<std::string> growing;
};

class RunCommand {
public:
    explicit RunCommand(Crew& crew) : crew_(crew) {}

    std::vector<std::string> models;
    StudyOptions options;

    void operator()() {
        const int status = for_each_model(models, [this](const std::filesystem::path& path, bool is_one_of_many) {
            if (crew_.cancelled())
                return;
            if (is_one_of_many && options.format == Format::table)
                print(printable(fmt::format("==== {} ====\n", path.string())));
            try {
                show(study(path, is_one_of_many ? own_name(path) : ""), path, is_one_of_many);
            } catch (const std::exception& error) {
                if (is_one_of_many)
                    overview_.push_back(failed_model_line(path, error.what()));
                throw;
            }
        });
        if (options.format == Format::table)
            print(models_table(overview_));
        if (!all_csv_.header.empty())
            options.print_csv(all_csv_);
        if (const std::string list = all_json_.lines("[]", ""); !list.empty())
            print(list + '\n');
        if (status != 0)
            throw Failed{status};
    }

private:
    std::string own_name(const std::filesystem::path& model) {
        std::string name = model.stem();
        for (int n = 2; !names_.insert(name).second; ++n)
            name = fmt::format("{}-{}", model.stem().string(), n);
        return name;
    }

    Findings study(const std::filesystem::path& path, const std::string& part) {
        Design design = options.load_one_design(path);
        SharedPlan& plan = design.plan;
        Model model = outline(*plan).written();
        Request request = options.request(model.run.replications);
        const Supervision supervision(crew_);
        Findings found{.warmup = options.choose_warmup(crew_, model)};
        if (found.warmup)
            plan = compile_or_throw(model);

        if (options.format == Format::table)
            request.on_sample = sample_printer(model);
        std::optional<RunFiles> files = options.open_files(crew_, plan, {}, part);
        if (files)
            files->record(request, {design});
        found.summary = replicate(crew_, {design}, request).front();
        review({found.summary});

        if (options.format != Format::csv || options.writes_files())
            found.periods = report_by_period(crew_, plan, found.summary.replications);
        if (options.format != Format::csv || !options.destination.workbook.empty())
            found.theory = apply_theory(*plan);
        if (hints_at_growth(found.summary))
            found.growing = find_growing(model, crew_);
        for (const std::string& block : found.growing)
            warn(fmt::format(
                R"({}: the queue at "{}" grows without bound, so its figures depend on the length of the run)",
                path.string(), block));

        if (files) {
            files->add("summary.csv", summary_sheet(found.summary));
            if (outline(*plan).report_every > 0)
                files->add("periods.csv", periods_sheet(found.summary.rows(), found.periods));
            if (found.warmup)
                files->add("warmup.csv", warmup_sheet(*found.warmup));
            if (found.theory)
                files->add_to_workbook("theory", theory_sheet(*found.theory, found.summary));
            files->commit();
        }
        return found;
    }

    static std::string findings_json(const Findings& found, const std::filesystem::path& path) {
        Members growing;
        for (const std::string& block : found.growing)
            growing.add(json_string(block));
        return study_json(found.summary)
            .text("file", path.string())
            .text("bottleneck", listed(find_bottlenecks(found.summary)))
            .add("growing", growing.list())
            .add("summary", json(summary_sheet(found.summary)))
            .add("theory", json(theory_sheet(*found.theory, found.summary)))
            .add("periods", found.periods.empty() ? "" : json(periods_sheet(found.summary.rows(), found.periods)))
            .lines("{}", "");
    }

    void show(const Findings& found, const std::filesystem::path& path, bool is_one_of_many) {
        if (options.format == Format::table) {
            print((found.summary.outline().sample_every > 0 ? "\n" : "") + summary_table(found.summary, found.growing) +
                  (found.warmup ? warmup_plot(*found.warmup, found.summary.outline().model.unit) : "") +
                  periods_table(found.summary.outline(), found.periods) + theory_table(*found.theory, found.summary) +
                  (is_one_of_many ? "\n" : ""));
            if (is_one_of_many)
                overview_.push_back(model_line(path, found.summary, found.growing));
        } else if (options.format == Format::csv && is_one_of_many) {
            append_sheet(all_csv_, "model", path.string(), summary_sheet(found.summary));
        } else if (options.format == Format::csv) {
            options.print_csv(summary_sheet(found.summary));
        } else if (is_one_of_many) {
            all_json_.add(findings_json(found, path));
        } else {
            print(findings_json(found, path) + '\n');
        }
    }

    Crew& crew_;
    std::set<std::string> names_;
    std::vector<Cells> overview_;
    Sheet all_csv_;
    Members all_json_;
};

} // namespace

void add_run_command(CLI::App& app, Crew& crew) {
    const auto run = std::make_shared<RunCommand>(crew);
    CLI::App* command = app.add_subcommand("run", "Run a model's replications and report on them");
    command->add_option("MODEL", run->models, "Model files, folders of them, or - for standard input")
        ->required()
        ->type_name("");
    run->options.add_to(*command, crew);
    command->callback([run] { (*run)(); });
}

} // namespace takt
