#include "engine/io/run_files.hpp"

#include "engine/data/text.hpp"
#include "engine/io/logs.hpp"
#include "engine/io/overwriting.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt {
namespace {

/// Excel reads UTF-8 only after a byte-order mark. Plain ASCII needs none, and scripts like it better without.
std::string marked(const std::string& text, bool more_is_ascii = true) {
    return more_is_ascii && is_ascii(text) ? text : std::string(byte_order_mark) + text;
}

bool has_ascii_names(const Design& design) {
    const Outline& shape = outline(*design.plan);
    return is_ascii(design.name) && std::ranges::all_of(shape.type_names, is_ascii) &&
           std::ranges::all_of(shape.rows, [](const Row& row) { return is_ascii(row.block + row.statistic); });
}

/// Has `next` called after what the callback does already.
template <class... Arguments>
void also(std::function<void(Arguments...)>& callback, auto next) {
    callback = [first = std::move(callback), next = std::move(next)](Arguments... arguments) mutable {
        if (first)
            first(arguments...);
        next(arguments...);
    };
}

} // namespace

RunFiles::RunFiles(Destination destination, const SharedPlan& plan, const std::vector<std::string>& more)
    : destination_(std::move(destination)), plan_(plan), designs_{{"", plan}} {
    if (const std::filesystem::path& folder = destination_.folder; !folder.empty()) {
        std::error_code error;
        std::filesystem::create_directories(folder, error);
        if (error)
            throw OutputError(fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
        for (const char* name : {"summary.csv", "replications.csv", "samples.csv"})
            check(folder / name);
        if (outline(*plan).report_every > 0)
            check(folder / "periods.csv");
        if (destination_.log)
            check(folder / "events.csv");
        if (destination_.log || destination_.log_all)
            check(folder / "entities.csv");
        for (const std::string& name : more)
            check(folder / name);
    }
    if (!destination_.workbook.empty()) {
        check(destination_.workbook);
        files_.emplace_back(destination_.workbook);
        workbook_ = std::make_unique<StudyWorkbook>(plan);
    }
}

void RunFiles::check(const std::filesystem::path& path) const {
    if (std::error_code missing; !std::filesystem::exists(path, missing))
        return;
    protect_data_files(path, outline(*plan_).model);
    for (const Design& design : designs_)
        protect_data_files(path, outline(*design.plan).model);
    protect_other_files(path);
}

OutputFile& RunFiles::open(const char* name, const Sheet& start, bool data_is_ascii) {
    check(destination_.folder / name);
    OutputFile& file = files_.emplace_back(destination_.folder / name);
    file.write(
        marked(csv(start, destination_.decimal), data_is_ascii && std::ranges::all_of(designs_, has_ascii_names)));
    return file;
}

void RunFiles::record(Request& request, const std::vector<Design>& designs) {
    designs_ = designs;
    const bool with_scenario = !designs.front().name.empty();
    if (workbook_) {
        check(destination_.workbook);
        also(request.on_replication, std::bind_front(&StudyWorkbook::add_replication, workbook_.get()));
        also(request.on_sample, std::bind_front(&StudyWorkbook::add_sample, workbook_.get()));
    }
    if (!destination_.folder.empty()) {
        record_replications(request, with_scenario);
        record_samples(request);
        record_logs(request, with_scenario);
    }
}

void RunFiles::record_replications(Request& request, bool with_scenario) {
    Sheet start{{"replication", "block", "type", "statistic", "value"}};
    if (with_scenario)
        start.header.insert(start.header.begin(), "scenario");
    also(request.on_replication,
         [&file = open("replications.csv", start), with_scenario, decimal = destination_.decimal,
          labels = std::map<const Plan*, std::vector<std::string>>()](const Design& design, std::int64_t replication,
                                                                      const Figures& figures) mutable {
             const std::string_view separator = csv_separator(decimal);
             std::vector<std::string>& rows = labels[design.plan.get()];
             if (rows.empty())
                 for (const Row& row : outline(*design.plan).rows)
                     rows.push_back(fmt::format("{1}{0}{2}{0}{3}{0}", separator, csv_text(row.block),
                                                csv_text(row.type), csv_text(row.statistic)));
             const std::string lead = row_lead(with_scenario ? &design : nullptr, replication, decimal);
             for (std::size_t n = 0; n < rows.size(); ++n)
                 file.write_all(lead, rows[n], csv_number(figures[n], decimal), "\n");
         });
}

void RunFiles::record_samples(Request& request) {
    Sheet start{sampled_blocks(outline(*designs_.front().plan).model)};
    start.header.insert(start.header.begin(), "time");
    also(request.on_sample, [&file = open("samples.csv", start),
                             decimal = destination_.decimal](Tick time, const std::vector<QueueLength>& lengths) {
        file.write(csv_number(to_units(time), decimal));
        for (const QueueLength& length : lengths)
            file.write_all(csv_separator(decimal), fmt::to_string(length.now));
        file.write("\n");
    });
}

void RunFiles::record_logs(Request& request, bool with_scenario) {
    const Decimal decimal = destination_.decimal;
    const Outline& first = outline(*designs_.front().plan);
    if (destination_.log)
        also(request.on_trace, [&file = open("events.csv", {event_columns()}), log = Log(first, {}, decimal)](
                                   const std::vector<TraceEvent>& trace) { log.write_events(file, trace); });
    if (!destination_.log && !destination_.log_all)
        return;

    const std::vector<std::string> attributes = attributes_of(designs_);
    Sheet start{entity_columns(attributes)};
    if (destination_.log_all)
        start.header.insert(start.header.begin(), "replication");
    if (destination_.log_all && with_scenario)
        start.header.insert(start.header.begin(), "scenario");
    OutputFile& file = open("entities.csv", start, std::ranges::all_of(designs_, has_ascii_data));
    if (!destination_.log_all)
        return also(request.on_trace, [&file, log = Log(first, attributes, decimal)](
                                          const std::vector<TraceEvent>& trace) { log.write_entities(file, trace); });

    // Each replication is run again in its turn, so the order is fixed and no log waits in memory for an earlier one.
    also(request.on_replication, [&file, attributes, with_scenario, decimal, offset = request.first](
                                     const Design& design, std::int64_t replication, const Figures&) {
        const Log log(outline(*design.plan), attributes, decimal);
        const std::string lead = row_lead(with_scenario ? &design : nullptr, replication, decimal);
        trace_replication(design.plan, offset + replication,
                          [&](const std::vector<TraceEvent>& trace) { log.write_entities(file, trace, lead); });
    });
}

void RunFiles::add(const char* name, const Sheet& sheet) {
    if (!destination_.folder.empty())
        open(name, sheet);
    add_to_workbook(name, sheet);
}

void RunFiles::add_to_workbook(const char* name, const Sheet& sheet) {
    if (workbook_)
        workbook_->add(name, sheet, designs_);
}

void RunFiles::commit() {
    if (workbook_) {
        files_.front().write(workbook_bytes(workbook_->take_sheets(), destination_.workbook));
        if (destination_.warn)
            std::ranges::for_each(workbook_->remarks(), destination_.warn);
    }
    for (OutputFile& file : files_)
        file.finish();
    for (OutputFile& file : files_)
        file.commit();
}

void save_sheet(const std::filesystem::path& path, const Sheet& sheet, const Model& model, Decimal decimal) {
    protect_data_files(path, model);
    write_file(path, marked(csv(sheet, decimal)));
}

Summary run_into_files(Crew& crew, const SharedPlan& plan, const Destination& destination) {
    RunFiles files(destination, plan);
    Request request{.replications = outline(*plan).model.run.replications};
    files.record(request, {{"", plan}});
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
