#include "tests/fuzz/readers.hpp"

#include "engine/data/arrivals.hpp"
#include "engine/data/guess.hpp"
#include "engine/expression/syntax.hpp"
#include "engine/fit/fit.hpp"
#include "engine/fit/rates.hpp"
#include "engine/import/gpss/gpss.hpp"
#include "engine/import/paths.hpp"
#include "engine/io/model_file.hpp"
#include "engine/run/preview.hpp"
#include "engine/run/simulation.hpp"
#include "engine/study/theory.hpp"
#include "tests/data/packing.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <unistd.h>

namespace takt::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view usual_data = "time,type,work\n0,A,2\n1,B,0\n1,A,3.5\n";

/// A folder of this process's own, with one data file.
struct Scratch {
    const fs::path folder = fs::temp_directory_path() / ("takt-fuzz-" + std::to_string(::getpid()));
    const fs::path file = folder / "data.csv";
    std::string content;
    int versions = 0;

    Scratch() { fs::create_directory(folder); }
    ~Scratch() {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
    }

    void write(std::string_view bytes) {
        if (versions > 0 && bytes == content)
            return;
        content = bytes;
        std::ofstream(file, std::ios::binary) << bytes;
        // Files are cached by their size and time, and the file system's clock is coarse.
        fs::last_write_time(file, fs::file_time_type::clock::now() - std::chrono::seconds(++versions));
    }
};

Scratch& scratch() {
    static Scratch made;
    return made;
}

void require(bool holds, const char* what) {
    if (!holds)
        throw std::logic_error(what);
}

template <class Refusal = InputError, class Work>
bool accepts(Work work) {
    try {
        work();
        return true;
    } catch (const Refusal& refusal) {
        require(*refusal.what() != 0, "a refusal gives no cause");
        return false;
    }
}

/// All that the window would ask of a run.
void look_at(Simulation& simulation) {
    simulation.report();
    simulation.snapshot();
    simulation.pending(8);
    for (const std::int64_t entity : {1, 2, 5})
        simulation.inspect(entity);
}

/// A traced run takes none of the engine's short cuts.
void compare_with_traced(const Simulation& simulation) {
    Simulation traced(simulation.plan());
    traced.set_tracing(true);
    require(accepts<RunFault>([&] { traced.run_until(simulation.finished() ? never : simulation.now()); }),
            "only the traced run has a fault");
    const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
    require(std::ranges::equal(traced.report(), simulation.report(), same), "tracing changes the report");
}

void run_briefly(const SharedPlan& plan) {
    constexpr std::int64_t events = 300;
    Simulation simulation(plan);
    accepts<RunFault>([&] {
        simulation.run_until(never, events);
        compare_with_traced(simulation);
        simulation = Simulation(simulation);
        simulation.set_tracing(true);
        simulation.run_until(never, events / 4);
    });
    look_at(simulation);
}

/// Saves it, reads it back and runs it. False if it is not valid.
bool try_model(Model model) {
    const std::string text = model_text(model);
    require(model_text(parse_model(text)) == text, "saving and opening changes the model");
    model.folder = scratch().folder;
    // Made-up paths must not lead to the machine's own files.
    if (std::ranges::any_of(data_paths(model), [](const std::string& path) { return path != "data.csv"; }))
        return false;
    const SharedPlan plan = compile(model).plan;
    if (!plan)
        return false;
    apply_theory(*compile_or_throw(model));
    run_briefly(plan);
    return true;
}

bool read_model(std::string_view bytes) {
    scratch().write(usual_data);
    Model model;
    return accepts([&] { model = parse_model(bytes); }) && try_model(model);
}

/// The first byte says in which field the rest stands.
bool read_expression(std::string_view bytes) {
    static const Model host = parse_model(R"json({"takt": 1, "run": {"end": 60},
        "parameters": {"p": 2}, "variables": {"v": 0}, "resources": {"Crew": 2}, "measures": {"m": 1},
        "schedules": {"shift": {"steps": [[0, 1], [7, 0], [9, 2]], "repeat": 12}},
        "types": {"A": {"attributes": {"a": 1}}, "B": {"priority": 1}},
        "blocks": [{"name": "In", "kind": "generator", "interval": 2, "type": {"A": 1, "B": 1}},
                   {"name": "The line", "kind": "queue", "set": {"v": "v + 1"}},
                   {"name": "Desk", "kind": "facility", "time": 3, "uses": {"Crew": 1}},
                   {"name": "Out", "kind": "sink"}],
        "links": [{"from": "In", "to": "The line"}, {"from": "The line", "to": "Desk"},
                  {"from": "Desk", "to": "Out"}]})json");
    if (bytes.empty())
        return false;
    const std::string source(bytes.substr(1));
    if (!accepts<ExpressionError>([&] { parse_expression(source); }))
        return false;
    require(accepts<ExpressionError>([&] { parse_expression(with_name_replaced(source, "p", "a new name")); }),
            "renaming spoils an expression");
    scratch().write(usual_data);
    Model model = host;
    switch (bytes[0] % 10) {
    case 0: model.blocks[0].fields.set("interval", source); break;
    case 1: model.blocks[1].fields.set("order_by", source); break;
    case 2: model.blocks[1].fields.set("set", Table{{"v", source}}); break;
    case 3: model.blocks[2].fields.set("time", source); break;
    case 4: model.blocks[2].fields.set("servers", source); break;
    case 5: model.links[1].when = source; break;
    case 6: model.measures.set("m", source); break;
    case 7: model.resources.set("Crew", source); break;
    case 8: model.parameters.set("p", source); break;
    default: model.blocks[0].fields = {{"rate", source}};
    }
    const bool valid = try_model(model);
    if (valid)
        preview(model, source, true, 20);
    return valid;
}

/// The first line is a filter, and the rest a file that is replayed, counted and fitted.
bool read_csv(std::string_view bytes) {
    const std::size_t break_at = std::min(bytes.find('\n'), bytes.size());
    Table options;
    if (break_at > 0)
        options = {{"where", std::string(bytes.substr(0, break_at))}};
    scratch().write(bytes.substr(std::min(break_at + 1, bytes.size())));
    DataSheet sheet;
    Table columns;
    if (!accepts([&] { columns = guess_columns(sheet = read_sheet(scratch().file)); }))
        return false;
    columns.set("where", options["where"]);
    accepts([&] { count_rates(scratch().file, columns, 60); });
    accepts([&] {
        for (const Fit& fit : fit_distributions(observe(sheet, sheet.columns.back().header, options)).ranked)
            require(accepts<ExpressionError>([&] { parse_expression(fit.expression); }), "a fit is no expression");
    });
    accepts([&] { observe(pasted_sheet(bytes), "values"); });

    Model model = model_for_log(scratch().file);
    model.folder = scratch().folder;
    if (!accepts([&] { replay_file(model, "Orders", scratch().file, columns); }))
        return false;
    for (const Arrivals::Attribute& attribute : load_arrivals(scratch().file, columns, model.unit)->attributes)
        require(!attribute.cells().values.empty(), "an attribute has no values");
    if (!columns.contains("at")) {
        model.blocks.push_back({"Out", BlockKind::sink});
        model.links.push_back({model.blocks.front().name, "Out"});
    }
    return try_model(model);
}

bool read_import(std::string_view bytes) {
    scratch().write(bytes);
    Model model;
    accepts([&] { import_model(scratch().file, scratch().folder, {{"generalize", "true"}}); });
    return accepts([&] { model = import_model(scratch().file, scratch().folder).model; }) && try_model(model);
}

bool read_gpss(std::string_view bytes) {
    Model model;
    if (!accepts([&] { model = translate_gpss(std::string(bytes), "program.gps", "100").model; }))
        return false;
    require(try_model(model), "a translated program is no valid model");
    return true;
}

/// A whole workbook, or else the rows of a sheet. Changes to a packed file seldom get past its checksums.
bool read_workbook(std::string_view bytes) {
    if (bytes.starts_with("PK"))
        return read_csv('\n' + std::string(bytes));
    const bool as_xlsx = read_csv('\n' + test::xlsx_with(std::string(bytes)));
    return read_csv('\n' + test::ods_with(std::string(bytes))) || as_xlsx;
}

} // namespace

const std::map<std::string_view, Reader>& readers() {
    static const std::map<std::string_view, Reader> all{{"model", read_model},   {"expression", read_expression},
                                                        {"csv", read_csv},       {"gpss", read_gpss},
                                                        {"import", read_import}, {"workbook", read_workbook}};
    return all;
}

} // namespace takt::fuzz
