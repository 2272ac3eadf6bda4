#include "engine/io/run_files.hpp"

#include "engine/model/kinds.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt {
namespace {

/// Excel reads UTF-8 only after a byte-order mark. Plain ASCII needs none, and scripts like it better without.
std::string_view mark_for(std::string_view text) {
    return text_width(text) == text.size() ? "" : "\xEF\xBB\xBF";
}

std::vector<std::string> as_cells(std::vector<std::string> names) {
    std::ranges::transform(names, names.begin(), csv_text);
    return names;
}

} // namespace

RunFiles::RunFiles(std::filesystem::path folder, const SharedPlan& plan) : folder_(std::move(folder)), plan_(plan) {
    std::error_code error;
    std::filesystem::create_directories(folder_, error);
    if (error)
        throw OutputError(fmt::format("cannot make the folder {}: {}", folder_.string(), error.message()));
}

OutputFile& RunFiles::open(const char* name, std::string_view start, std::string names) {
    names += start;
    for (const Row& row : outline(*plan_).rows)
        names += row.block + row.type + row.statistic;
    for (const std::string& type : outline(*plan_).type_names)
        names += type;
    OutputFile& file = files_.emplace_back(folder_ / name);
    file.write(mark_for(names));
    file.write(start);
    return file;
}

void RunFiles::record_replications(Request& request, const std::vector<Design>& compared) {
    const bool with_scenario = !compared.empty();
    std::string scenarios;
    for (const Design& design : compared)
        scenarios += design.name;
    OutputFile& file =
        open("replications.csv",
             fmt::format("{}replication,block,type,statistic,value\n", with_scenario ? "scenario," : ""), scenarios);
    request.on_replication = [&file, with_scenario, labels = std::map<const Plan*, std::vector<std::string>>()](
                                 const Design& design, std::int64_t replication, const Figures& figures) mutable {
        std::vector<std::string>& rows = labels[design.plan.get()];
        if (rows.empty())
            for (const Row& row : outline(*design.plan).rows)
                rows.push_back(
                    fmt::format(",{},{},{},", csv_text(row.block), csv_text(row.type), csv_text(row.statistic)));
        const std::string start = (with_scenario ? csv_text(design.name) + ',' : "") + fmt::to_string(replication + 1);
        for (std::size_t n = 0; n < rows.size(); ++n)
            file.write_all(start, rows[n], csv_number(figures[n]), "\n");
    };
}

void RunFiles::record_first_replication(Request& request, bool log) {
    const Outline& shape = outline(*plan_);
    Sheet columns{sampled_blocks(shape.model)};
    columns.header.insert(columns.header.begin(), "time");
    request.on_sample = [&file = open("samples.csv", csv(columns)),
                         also = request.on_sample](Tick time, const std::vector<QueueLength>& lengths) {
        file.write(csv_number(to_units(time)));
        for (const QueueLength& length : lengths)
            file.write_all(",", fmt::to_string(length.now));
        file.write("\n");
        if (also)
            also(time, lengths);
    };
    if (!log)
        return;

    std::vector<std::string> names(shape.model.blocks.size());
    std::ranges::transform(shape.model.blocks, names.begin(), &Block::name);
    request.on_trace = [&entities = open("entities.csv", "entity,type,born,left,block\n"),
                        &events = open("events.csv", "time,entity,type,event,block\n"), blocks = as_cells(names),
                        types = as_cells(shape.type_names)](const std::vector<TraceEvent>& trace) {
        for (const TraceEvent& event : trace) {
            const std::string time = csv_number(to_units(event.time));
            const std::string entity = event.entity == 0 ? "" : fmt::to_string(event.entity);
            const std::string& type = types[event.type];
            const std::string& block = blocks[event.block];
            events.write_all(time, ",", entity, ",", type, ",", name_of(event.kind), ",", block, "\n");
            if (event.kind == TraceEvent::Kind::finished)
                entities.write_all(entity, ",", type, ",", csv_number(to_units(event.born)), ",", time, ",", block,
                                   "\n");
        }
    };
}

void RunFiles::add(const char* name, const Sheet& sheet) {
    open(name, csv(sheet));
}

void RunFiles::commit() {
    for (OutputFile& file : files_)
        file.finish();
    for (OutputFile& file : files_)
        file.commit();
}

void save_sheet(const std::filesystem::path& path, const Sheet& sheet) {
    const std::string text = csv(sheet);
    write_file(path, std::string(mark_for(text)) + text);
}

std::vector<std::string> sampled_blocks(const Model& model) {
    std::vector<std::string> names;
    for (const Block& block : model.blocks)
        if (has_queue(block.kind))
            names.push_back(block.name);
    return names;
}

Summary run_into_folder(Crew& crew, const SharedPlan& plan, const std::filesystem::path& folder, bool log) {
    RunFiles files(folder, plan);
    Request request{.replications = outline(*plan).model.run.replications};
    files.record_replications(request);
    files.record_first_replication(request, log);
    Summary summary = replicate(crew, {{"", plan}}, request).front();
    if (summary.replications == 0)
        return summary;
    files.add("summary.csv", summary_sheet(summary));
    if (outline(*plan).report_every > 0)
        files.add("periods.csv", periods_sheet(summary.rows(), report_by_period(crew, plan, summary.replications)));
    files.commit();
    return summary;
}

} // namespace takt
