// OR-Library's format: any remarks, the line `jobs machines`, then for each job a line of pairs `machine time`.
#include "engine/data/cells.hpp"
#include "engine/data/text.hpp"
#include "engine/import/grid.hpp"
#include "engine/import/import.hpp"
#include "engine/model/limits.hpp"
#include "engine/model/problem.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt {
namespace {

/// Walks over the lines that are neither empty nor a `#` remark.
class NumberLines {
public:
    explicit NumberLines(std::string_view text) : rest_(text) {}

    bool next() {
        std::string_view line;
        while (line.empty() && !rest_.empty()) {
            line = rest_.substr(0, rest_.find_first_of("\r\n"));
            rest_.remove_prefix(line.size());
            rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
            line = trimmed(line.substr(0, line.find('#')));
            ++line_number;
        }
        const bool found = !line.empty();
        numbers.clear();
        word = {};
        while (!line.empty() && word.empty()) {
            const std::string_view token = line.substr(0, std::min(line.find_first_of(" \t"), line.find("\u00A0")));
            if (const auto number = parse_number(token, '.'))
                numbers.push_back(*number);
            else
                word = token;
            line = trimmed(line.substr(token.size()));
        }
        return found;
    }

    /// Goes to the next line that could give the size of a shop.
    bool next_size() {
        const auto is_count = [](double number) { return number >= 1 && number == std::floor(number); };
        while (next())
            if (word.empty() && numbers.size() == 2 && std::ranges::all_of(numbers, is_count))
                return true;
        return false;
    }

    std::size_t line_number = 0;
    std::vector<double> numbers;
    /// The first thing in the line that is not a number.
    std::string_view word;

private:
    std::string_view rest_;
};

/// For each job, its machines and times in turn.
std::vector<std::vector<double>> read_jobs(NumberLines& lines, const std::string& source) {
    const double count = lines.numbers[0];
    const double machines = lines.numbers[1];
    const auto refuse = [&](const std::string& cause) {
        throw InputError(fmt::format("{}, line {}: {}.", source, lines.line_number, cause));
    };
    if (count > limits::types || count + machines > limits::blocks)
        refuse(fmt::format("the limits are {} jobs and {} blocks", limits::types, limits::blocks));
    std::vector<std::vector<double>> jobs;
    while (static_cast<double>(jobs.size()) < count) {
        if (!lines.next())
            refuse(fmt::format("the file ends after {} of its {} jobs", jobs.size(), count));
        if (!lines.word.empty())
            refuse(excerpt(lines.word) + " is not a number");
        if (lines.numbers.size() % 2 != 0)
            refuse("the last machine has no time");
        for (std::size_t n = 0; n < lines.numbers.size(); n += 2) {
            const double machine = lines.numbers[n];
            if (machine < 0 || machine > machines || machine != std::floor(machine))
                refuse(fmt::format("{} is not one of the {} machines", machine, machines));
            if (lines.numbers[n + 1] < 0)
                refuse(fmt::format("the time {} is negative", lines.numbers[n + 1]));
        }
        jobs.push_back(lines.numbers);
    }
    return jobs;
}

} // namespace

bool is_job_shop(const std::filesystem::path& file) {
    const std::string text = read_data_text(file);
    return NumberLines(std::string_view(text).substr(0, 1 << 16)).next_size();
}

Imported import_job_shop(const std::filesystem::path& file) {
    const std::string text = read_data_text(file);
    const std::string source = file.filename().string();
    NumberLines lines(text);
    if (!lines.next_size())
        throw InputError(source + " has no line with the numbers of jobs and machines.");
    const auto jobs = read_jobs(lines, source);

    Imported imported;
    if (lines.next() && lines.word.empty() && lines.numbers.size() > 2)
        throw InputError(fmt::format("{}, line {}: there are more than the {} jobs announced.", source,
                                     lines.line_number, jobs.size()));
    if (lines.numbers.size() == 2 || lines.next_size())
        imported.warnings.push_back(
            fmt::format("{}: only the first shop is imported. Another starts in line {}.", source, lines.line_number));
    Model& model = imported.model;
    model.name = file.stem().string();
    model.notes = fmt::format("The job shop of {}. All jobs are there at time 0. Each scenario is a rule for choosing "
                              "a machine's next job, with ties to the lowest job. Compare their makespans.",
                              source);
    model.parameters = {{"rule", 1}};
    model.scenarios = {{"Shortest job", Table{{"rule", 1}}},
                       {"Longest job", Table{{"rule", 2}}},
                       {"Most work left", Table{{"rule", 3}}},
                       {"First in", Table{{"rule", 4}}}};
    model.measures = {{"makespan", "end_time"}};
    const std::string order =
        "100000 * if(rule == 1, step_time, if(rule == 2, -step_time, if(rule == 3, -work_left, now))) + id";

    std::vector<Block> generators;
    std::map<double, std::string> machines;
    for (const std::vector<double>& job : jobs) {
        EntityType& type = model.types.emplace_back(EntityType{fmt::format("J{}", model.types.size())});
        for (std::size_t n = 0; n < job.size(); n += 2)
            type.route.push_back({machines[job[n]] = fmt::format("M{}", job[n]), fmt::to_string(job[n + 1])});
        generators.push_back({fmt::format("Job {}", generators.size()),
                              BlockKind::generator,
                              {{"interval", 0}, {"type", type.name}, {"start", 0}, {"count", 1}}});
    }
    std::vector<Block> groups;
    groups.reserve(machines.size());
    for (const auto& [number, name] : machines)
        groups.push_back({name, BlockKind::machine_group, {{"order_by", order}}});
    const std::size_t rows = grid_rows(generators.size() + groups.size());
    add_in_grid(model, groups, rows, add_in_grid(model, generators, rows, {}));
    return imported;
}

} // namespace takt
