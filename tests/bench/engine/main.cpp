// bench-engine [real | standard | features | scale | replications | examples | studies | data]
// bench-engine MODEL --against COMMAND
//
// Times the engine on one thread, through the command line and the library. A ratio is the median of pairs of runs.
// MODEL is a file, or mm1, line, jobshop or crowd; COMMAND should simulate the same.
#include "engine/io/model_file.hpp"
#include "engine/study/replications.hpp"
#include "tests/bench/engine/commands.hpp"
#include "tests/bench/engine/models.hpp"
#include "tests/bench/timing.hpp"

#include <fmt/format.h>

#include <functional>

namespace takt::bench {
namespace {

namespace fs = std::filesystem;

constexpr int pairs = 3;
const fs::path& scratch_file() {
    static const fs::path path = fs::path(TAKT_BINARY_DIR) / "timed-model.takt";
    return path;
}

Cost by_command_line(const fs::path& file, const std::string& options = "--threads 1") {
    return cost_of(fmt::format("exec '{}/takt-cli' run '{}' --format csv {}", TAKT_BINARY_DIR, file.string(), options));
}

/// In nanoseconds for each service.
struct Timing {
    double command_line = 0;
    double library = 0;
    double megabytes = 0;
    double services = 0;
};

Timing time_once(const Model& model) {
    save_model(model, scratch_file());
    const Cost cost = by_command_line(scratch_file());
    double services = 0;
    const double seconds = cpu_seconds([&] {
        Crew crew;
        crew.set_threads(1);
        const Summary summary =
            replicate(crew, {{"", compile_or_throw(model)}}, {.replications = model.run.replications}).front();
        for (const auto& [row, estimate] : summary.by_row())
            services += row.statistic == "completed" ? estimate.mean * static_cast<double>(estimate.replications) : 0;
    });
    return {cost.cpu_seconds / services * 1e9, seconds / services * 1e9, cost.megabytes, services};
}

double baseline(const std::string& model, double services) {
    return cost_of(fmt::format("exec '{}/baseline' {} {}", TAKT_BINARY_DIR, model, services)).cpu_seconds / services *
           1e9;
}

void heading(const char* title, const char* ratio) {
    fmt::print("\n{}\n{:<24}{:>22}{:>14}{:>12}{:>8}\n", title, "", ratio, "by library", "ns/service", "MB <=");
}

/// `ratio` takes nanoseconds for each service: ours, and what `other` gives.
void compare(const Model& model, const std::function<double()>& other, double (*ratio)(double, double)) {
    std::vector<double> by_command, by_library, nanoseconds, megabytes;
    for (int pair = 0; pair < pairs; ++pair) {
        const double theirs = other();
        const Timing ours = time_once(model);
        by_command.push_back(ratio(ours.command_line, theirs));
        by_library.push_back(ratio(ours.library, theirs));
        nanoseconds.push_back(ours.command_line);
        megabytes.push_back(ours.megabytes);
    }
    fmt::print("{:<24}{:22.2f}{:14.2f}{:12.0f}{:8.0f}\n", model.name, median(by_command), median(by_library),
               median(nanoseconds), median(megabytes));
    std::fflush(stdout);
}

double speed(double ours, double theirs) {
    return theirs / ours;
}
double cost(double ours, double theirs) {
    return ours / theirs;
}

Model real_model(const char* name) {
    Model model = load_model(fmt::format("{}/tests/bench/engine/real/{}.takt", TAKT_SOURCE_DIR, name));
    model.name = name;
    return model;
}

void real() {
    heading("Models as users draw them", "speed over real.cpp");
    for (const char* name : {"transfer", "clinic", "centre"}) {
        const Model model = real_model(name);
        const std::string command = fmt::format("exec '{}/baseline-real' {} {}", TAKT_BINARY_DIR, name, model.run.end);
        // Both simulate the same time, and so make the same number of services.
        const double services = time_once(model).services;
        compare(model, [&] { return cost_of(command).cpu_seconds / services * 1e9; }, speed);
    }
    heading("Two more, which the engine was not tuned to", "over baseline's line");
    for (const char* name : {"packing-hall", "day-surgery"})
        compare(real_model(name), [] { return baseline("line", 2e6); }, speed);
}

void standard() {
    heading("The standard models", "speed over baseline");
    for (const Model& model : standard_models())
        compare(model, [&] { return baseline(model.name, 1e7); }, speed);
}

void features() {
    heading("A line of 10 stations with each feature", "over baseline's line");
    for (const Model& model : feature_models(10, 2e6))
        compare(model, [] { return baseline("line", 2e6); }, speed);
}

void compare_sizes(const std::vector<Model>& large, const std::vector<Model>& small) {
    for (std::size_t n = 0; n < large.size(); ++n)
        compare(large[n], [&] { return time_once(small[n]).library; }, cost);
}

/// The example's cell of six blocks and a worker.
void copies() {
    constexpr int count = 2000;
    Model model = load_model(TAKT_SOURCE_DIR "/resources/examples/many-cells.takt");
    model.run = {.end = "100"};
    model.parameters.set("cells", count);
    model.block("Orders")->fields.set("rate", count / 12.0);
    heading("2,000 copies of a component", "cost over the flat model");
    compare_sizes({model}, {outline(*compile_or_throw(model)).model});
    fmt::print("{:<24}{:22.2f}\n", "Seconds to compile", cpu_seconds([&] { compile_or_throw(model); }));
}

void scale() {
    copies();
    heading("A line of 1,000 stations", "cost over 10 stations");
    // Long enough for the entities to fill the line.
    std::vector<Model> long_lines = feature_models(1000, 8e6);
    long_lines.resize(3);
    compare_sizes(long_lines, feature_models(10, 2e6));
    heading("A million entities in flight", "cost over a hundred");
    compare_sizes({crowd(1000000, 1e7)}, {crowd(100, 1e7)});
    heading("100,000 waiting", "cost over a hundred");
    compare_sizes(waiting_models(100000, 1e6), waiting_models(100, 1e6));
    heading("A belt of 20,000 places", "cost over 20");
    compare_sizes({belt(20000, 4e6)}, {belt(20, 4e6)});
    heading("A group of 4,000 machines", "cost over 4");
    compare_sizes(server_models(4000, 1e6), server_models(4, 1e6));
    heading("A team of 1,000", "cost over 10");
    compare_sizes(team_models(1000, 1e6), team_models(10, 1e6));
    heading("A stock of 10,000 types", "cost over 10");
    compare_sizes(stock_models(10000, 5e6), stock_models(10, 5e6));
    heading("2,000 stations side by side", "cost over 10");
    compare_sizes(wide_models(2000, 1e6), wide_models(10, 1e6));
}

void replications() {
    const fs::path shop = TAKT_SOURCE_DIR "/resources/examples/barbershop.takt";
    std::vector<double> seconds, gains;
    for (int pair = 0; pair < pairs; ++pair) {
        seconds.push_back(by_command_line(shop, "--threads 1 --replications 10000").cpu_seconds);
        gains.push_back(by_command_line(shop, "--threads 1 --replications 200000").wall_seconds /
                        by_command_line(shop, "--threads 2 --replications 200000").wall_seconds);
    }
    fmt::print("\n10,000 replications of the barbershop: {:.3f} s of CPU. Two threads give {:.2f} times one.\n",
               median(seconds), median(gains));
}

void examples() {
    heading("The examples, with replications for about a million services", "over baseline's line");
    std::vector<fs::path> files(fs::directory_iterator(TAKT_SOURCE_DIR "/resources/examples"), {});
    std::ranges::sort(files);
    for (const fs::path& file : files) {
        if (file.extension() != ".takt")
            continue;
        Model model = load_model(file);
        model.name = file.stem();
        Simulation once(compile_or_throw(model));
        once.run_to_end();
        model.run.replications = 2000000 / (once.events() + 1) + 1;
        compare(model, [] { return baseline("line", 2e6); }, speed);
    }
}

void pair_with(const std::string& name, const std::string& command) {
    fs::path file = name;
    for (const Model& model : standard_models())
        if (model.name == name)
            save_model(model, file = scratch_file());
    std::vector<double> ratios(pairs);
    for (double& ratio : ratios)
        ratio = cost_of(command).cpu_seconds / by_command_line(file).cpu_seconds;
    fmt::print("{}: {:.2f} times as fast as {}\n", name, median(ratios), command);
}

} // namespace
} // namespace takt::bench

int main(int argc, char** argv) try {
    using namespace takt::bench;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.size() == 3 && arguments[1] == "--against") {
        pair_with(arguments[0], arguments[2]);
        return 0;
    }
    bool is_known = false;
    for (const auto& [name, run] : {std::pair("real", &real),
                                    {"standard", &standard},
                                    {"features", &features},
                                    {"scale", &scale},
                                    {"replications", &replications},
                                    {"examples", &examples},
                                    {"studies", &time_studies},
                                    {"data", &time_data}}) {
        if (arguments.empty() || arguments == std::vector<std::string>{name}) {
            run();
            is_known = true;
        }
    }
    if (!is_known)
        throw std::runtime_error(
            "usage: bench-engine [real | standard | features | scale | replications | examples | studies "
            "| data | MODEL --against COMMAND]");
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
