#include "app/commands/options.hpp"

#include "app/commands/commands.hpp"
#include "app/commands/console.hpp"
#include "app/commands/model_files.hpp"
#include "engine/model/limits.hpp"
#include "engine/study/saved.hpp"
#include "engine/study/wording.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace takt {
namespace {

/// CLI11's own reading of integers takes 010 for 8 and wraps -1.
void add_whole_option(CLI::App& command, const std::string& name, std::uint64_t least, std::uint64_t most,
                      const std::function<void(std::uint64_t)>& take, const std::string& help) {
    const auto read = [=](const std::string& text) {
        const auto value = parse_number<std::uint64_t>(text);
        if (!value || *value < least || *value > most)
            throw InputError(fmt::format(R"({}: "{}" is not a whole number from {} to {})", name, text, least, most));
        take(*value);
    };
    command.add_option_function<std::string>(name, read, help)->type_name("N");
}

} // namespace

void add_format_option(CLI::App& command, Format& format) {
    const auto read = [&format](const std::string& name) {
        format = name == "csv" ? Format::csv : name == "json" ? Format::json : Format::table;
    };
    command.add_option_function<std::string>("--format", read, "How to print the results; a table if not given")
        ->check(CLI::IsMember({"table", "csv", "json"}))
        ->option_text("table|csv|json");
}

void add_decimal_option(CLI::App& command, Decimal& decimal) {
    const auto read = [&decimal](const std::string& name) {
        decimal = name == "comma" ? Decimal::comma : Decimal::point;
    };
    command
        .add_option_function<std::string>("--csv-decimal", read,
                                          "The decimal mark of the CSV that is written; semicolons go with a comma")
        ->check(CLI::IsMember({"point", "comma"}))
        ->option_text("point|comma");
}

CLI::Option* add_repeated_option(CLI::App& command, const std::string& name, std::vector<std::string>& values,
                                 const std::string& value_name, const std::string& help) {
    // Taken one by one, since CLI11 would read the brackets of `[Front desk]` as a list.
    return command
        .add_option_function<std::string>(
            name, [&values](const std::string& value) { values.push_back(value); }, help)
        ->trigger_on_parse()
        ->type_name(value_name + " ...");
}

CLI::Option* add_study_option(CLI::App& command, std::string& name) {
    return command.add_option("--study", name, "Repeat a study that is saved with the model")->type_name("NAME");
}

Study saved_study(const Model& model, const std::string& name, Study::Kind kind) {
    constexpr std::array commands{"compare", "optimize", "sensitivity"};
    if (name.empty())
        return {.kind = kind};
    const Study& study = find_study(model, name);
    if (study.kind != kind)
        throw InputError(fmt::format(R"(the study "{}" is repeated by the command {})", name,
                                     commands.at(static_cast<std::size_t>(study.kind))));
    return study;
}

void StudyOptions::add_to(CLI::App& command, Crew& crew) {
    add_repeated_option(command, "--set", settings, "NAME=VALUE",
                        "Change a parameter, or a field such as Barber.servers");
    add_repeated_option(command, "--scenario", scenarios, "NAME", "Use one of the model's scenarios");
    command.add_option("--end", end, "When a replication ends, such as 480 or '8 h'")->type_name("T");
    command.add_option("--warmup", warmup, "The time left out of the statistics; auto finds it by MSER-5")
        ->type_name("T|auto");
    add_whole_option(
        command, "--replications", 1, limits::replications, [this](auto n) { replications = n; },
        "How many times to run the model");
    add_repeated_option(command, "--precision", precisions, "FIGURE=WIDTH",
                        "Add replications until an interval is this narrow, as in Chairs.wait_mean=2%");
    add_whole_option(
        command, "--max-replications", 1, limits::replications, [this](auto n) { replication_cap = n; },
        fmt::format("Where --precision gives up; {} if not given", usual_replication_cap));
    add_whole_option(
        command, "--seed", 0, std::numeric_limits<std::uint64_t>::max(), [this](auto n) { seed = n; },
        "Chooses the random numbers");
    add_whole_option(
        command, "--threads", 1, 4096,
        [&crew](auto n) { crew.set_threads(std::min(static_cast<int>(n), crew.threads())); },
        "The most cores to use; all if not given");
    add_format_option(command, format);
    add_decimal_option(command, destination.decimal);
    const auto add_path = [&](const std::string& name, std::filesystem::path& path, const std::string& help) {
        const auto read = [&path](const std::string& text) {
            path = text;
            outlive_reader();
        };
        return command.add_option_function<std::string>(name, read, help);
    };
    CLI::Option* folder =
        add_path("--out", destination.folder, "Write the results as CSV files into this folder")->type_name("DIR");
    add_path("--xlsx", destination.workbook, "Write the results as a workbook")->type_name("FILE");
    command.add_flag("--log", destination.log, "Also write the first replication's entities and events")->needs(folder);
    command.add_flag("--log-all", destination.log_all, "Also write the entities of all replications")->needs(folder);
}

Model StudyOptions::load(const std::filesystem::path& path) const {
    Model model = load_named_model(path);
    if (!end.empty())
        model.run.end = end;
    if (!warmup.empty())
        model.run.warmup = warmup == "auto" ? "" : warmup;
    model.run.replications = replications.value_or(model.run.replications);
    model.run.seed = seed.value_or(model.run.seed);
    return model;
}

Scenario StudyOptions::completed(Scenario scenario) const {
    for (const std::string& text : settings)
        scenario.settings.entries.push_back(parse_setting(text));
    return scenario;
}

Design StudyOptions::load_one_design(const std::filesystem::path& path) const {
    if (scenarios.size() > 1)
        throw InputError("--scenario: only compare takes more than one");
    const Model model = load(path);
    const Scenario scenario = completed(scenarios.empty() ? Scenario() : find_scenario(model, scenarios.front()));
    return {"", compile_aloud(with_settings(model, scenario.settings), path), scenario.settings};
}

Request StudyOptions::request(std::int64_t model_replications) const {
    Request request{.replications = replications.value_or(model_replications),
                    .replication_cap = replication_cap.value_or(usual_replication_cap)};
    for (const std::string& text : precisions)
        request.precisions.push_back(parse_precision(text));
    if (!precisions.empty())
        request.replications = std::min(request.replications, request.replication_cap);
    return request;
}

std::optional<RunFiles> StudyOptions::open_files(const Crew& crew, const SharedPlan& plan,
                                                 std::vector<std::string> more, const std::string& part) const {
    if (!writes_files() || !crew.leads())
        return std::nullopt;
    Destination own = destination;
    own.warn = warn;
    if (!part.empty() && !own.folder.empty())
        own.folder /= part;
    if (!part.empty() && !own.workbook.empty())
        own.workbook.replace_filename(own.workbook.stem().string() + '-' + part + own.workbook.extension().string());
    if (warmup == "auto")
        more.emplace_back("warmup.csv");
    return RunFiles(own, plan, more);
}

void StudyOptions::print_csv(const Sheet& sheet) const {
    print(csv(sheet, destination.decimal));
}

std::optional<Warmup> StudyOptions::choose_warmup(Crew& crew, Model& model,
                                                  const std::vector<Scenario>& versions) const {
    if (warmup != "auto")
        return std::nullopt;
    std::optional<Warmup> longest;
    for (const Scenario& version : versions) {
        std::optional<Warmup> found = find_warmup(crew, with_settings(model, version.settings));
        if (!found)
            throw Failed{interrupted_status()};
        if (!longest || found->time > longest->time)
            longest = std::move(found);
    }
    model.run.warmup = csv_number(longest->time);
    tell(fmt::format("Warm-up by MSER-5: {} {}", model.run.warmup, symbol(model.unit)));
    if (!longest->settled)
        warn("the model has not settled by the middle of the run. Make the run longer, or look for an overload.");
    return longest;
}

void review(const std::vector<Summary>& summaries) {
    const std::string done = counted(summaries.front().replications, "replication");
    if (summaries.front().replications == 0) {
        tell("Interrupted before any replication had finished.");
        throw Failed{interrupted_status()};
    }
    if (summaries.front().partial)
        warn(fmt::format("interrupted: these are partial results, from {}", done));
    if (std::ranges::any_of(summaries, &Summary::imprecise))
        warn(fmt::format("the precision was not reached within {}; --max-replications allows more", done));
}

} // namespace takt
