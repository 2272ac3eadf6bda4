#include "tests/bench/engine/commands.hpp"

#include "engine/io/files.hpp"
#include "engine/io/json.hpp"
#include "engine/io/model_file.hpp"
#include "engine/library/models.hpp"
#include "engine/random/distribution.hpp"
#include "tests/bench/engine/models.hpp"
#include "tests/bench/timing.hpp"

#include <fmt/format.h>

#include <functional>

namespace takt::bench {
namespace {

/// Where the commands run, and their inputs lie while they do.
struct Workshop {
    Workshop() { std::filesystem::create_directories(folder); }
    ~Workshop() {
        std::error_code left_behind;
        std::filesystem::remove_all(folder, left_behind);
    }

    /// The middle one of three runs.
    Cost cost(const std::string& arguments) const {
        std::vector<Cost> costs(3);
        for (Cost& one : costs)
            one = cost_of(fmt::format("cd '{}' && exec ../takt-cli {} >output 2>remarks", folder.string(), arguments));
        std::ranges::sort(costs, {}, &Cost::cpu_seconds);
        return costs[1];
    }

    void write_rows(const char* header, int rows, const std::function<std::string(int)>& row) const {
        OutputFile file(folder / "data.csv");
        file.write_all(header, "\n");
        for (int n = 0; n < rows; ++n)
            file.write_all(row(n), "\n");
        file.commit();
    }

    const std::filesystem::path folder = std::filesystem::path(TAKT_BINARY_DIR) / "timed-files";
};

} // namespace

void time_studies() {
    const Workshop shop;
    fmt::print("\nStudies of a line with blocking\n{:<40}{:>14}{:>10}{:>16}\n", "", "replications", "seconds",
               "cost over run");
    const auto show = [&](const std::string& name, Cost cost, int replications) {
        const Cost plain = shop.cost(fmt::format("run line.takt --threads 1 --replications {}", replications));
        fmt::print("{:<40}{:14}{:10.2f}{:16.2f}\n", name, replications, cost.cpu_seconds,
                   cost.cpu_seconds / plain.cpu_seconds);
        std::fflush(stdout);
    };
    for (const auto& [stations, designs] : {std::pair(10, 10), {10, 200}, {1000, 10}}) {
        save_model(feature_models(stations, 100.0 * stations)[1], shop.folder / "line.takt");
        const int replications = stations > 10 ? 3 : 30;
        show(fmt::format("compare {} designs of {} stations", designs, stations),
             shop.cost(fmt::format("compare line.takt --threads 1 --replications {} --sweep '*.capacity=21..{}'",
                                   replications, 20 + designs)),
             replications * designs);
    }
    save_model(feature_models(10, 1000)[1], shop.folder / "line.takt");
    // Each takes a trial run as well, to tell whether it grows without bound.
    show("compare 3 overloaded designs",
         shop.cost("compare line.takt --threads 1 --replications 30 --sweep '*.capacity=1..3'"), 90);
    for (const int varied : {1, 6}) {
        std::string ranges, servers;
        for (int n = 1; n <= varied; ++n) {
            ranges += fmt::format(" --vary 'Station {}.servers=2..9'", n);
            servers += fmt::format(" + [Station {}].servers", n);
        }
        const Cost cost = shop.cost(fmt::format(
            "optimize line.takt --threads 1 --format json{} --minimize 'flow_time_mean{}'", ranges, servers));
        const Json result = parse_json(read_file(shop.folder / "output", 1 << 24));
        show(fmt::format("optimize {} of its 10 stations", varied), cost,
             std::stoi(result.member("replications")->text));
    }
}

void time_data() {
    const Workshop shop;
    Model replay;
    add_chain(replay, {{"In", BlockKind::generator, {{"file", "data.csv"}}},
                       {"Desk", BlockKind::machine_group, {{"time", "work"}}},
                       {"Out", BlockKind::sink}});
    save_model(replay, shop.folder / "replay.takt");
    fmt::print("\nData files, in seconds\n{:<40}{:>14}{:>14}{:>8}{:>18}\n", "", "50,000 rows", "a million",
               "MB <=", "cost of a row");
    const auto show = [&](const char* name, const char* arguments, const char* header, const auto& row) {
        constexpr int few = 50'000;
        constexpr int many = 1'000'000;
        shop.write_rows(header, few, row);
        const Cost small = shop.cost(arguments);
        shop.write_rows(header, many, row);
        const Cost large = shop.cost(arguments);
        fmt::print("{:<40}{:14.2f}{:14.2f}{:8.0f}{:12.2f} times\n", name, small.cpu_seconds, large.cpu_seconds,
                   large.megabytes, large.cpu_seconds / many / (small.cpu_seconds / few));
        std::fflush(stdout);
    };
    Stream stream;
    const auto visit = [&](int n) { return fmt::format("{},{:.4f}", n, 0.01 + 0.8 * unit_exponential(stream)); };
    show("fit a column", "fit data.csv --column work", "time,work", visit);
    show("import an event log", "import data.csv --to log.takt", "Case,Activity,Start,End", [&](int n) {
        const std::string hour =
            fmt::format("2025-{:02}-{:02} {:02}", 1 + n / 100'000, 1 + n / 4000 % 25, n / 200 % 20);
        return fmt::format("Case {0},Step {1},{2}:{3:02},{2}:{4:02}", n / 5, stream() % 40, hour, n % 5 * 10,
                           n % 5 * 10 + 7);
    });
    show("replay 2 columns", "run replay.takt --threads 1", "time,work", visit);
    show("replay 18 columns, of which it uses 2", "run replay.takt --threads 1",
         "time,work,ticket,caller,a,b,c,d,e,f,g,h,i,j,k,l,m,n", [&](int n) {
             std::string row = fmt::format("{},T-{},C-{}", visit(n), n, stream() % 1'000'000);
             for (int pair = 0; pair < 7; ++pair)
                 row += fmt::format(",{},{}", stream() % 1000, stream() % 2 == 0 ? "north" : "south");
             return row;
         });
}

} // namespace takt::bench
