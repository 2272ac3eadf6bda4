#include "engine/data/formats/bytes.hpp"
#include "engine/data/text.hpp"
#include "engine/import/grid.hpp"
#include "engine/import/import.hpp"
#include "engine/import/shop_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace takt {
namespace {

const Shop& chosen_shop(const std::vector<Shop>& shops, std::string_view choice, const std::string& source) {
    if (shops.size() == 1 && choice.empty())
        return shops.front();
    Question which{"shop", choice.empty() ? fmt::format("Which of its {} shops?", shops.size())
                                          : fmt::format("It has no shop {}. Which one?", excerpt(choice))};
    for (const Shop& shop : shops) {
        const std::string number = fmt::to_string(which.answers.size() + 1);
        if (choice == number || (!choice.empty() && folded(choice) == folded(shop.name)))
            return shop;
        which.answers.push_back({number, fmt::format("{}{}{} jobs on {} machines", shop.name,
                                                     shop.name.empty() ? "" : ", ", shop.jobs.size(), shop.machines)});
    }
    throw OpenQuestions(source, {which});
}

} // namespace

bool is_job_shop(const std::filesystem::path& file) {
    const std::string top = read_data_bytes(file, 1 << 16);
    return format_of(top) == DataFormat::text && has_shop(decoded_text(top, file.filename().string()));
}

Imported import_job_shop(const std::filesystem::path& file, std::string_view shop) {
    const std::string source = file.filename().string();
    const std::vector<Shop> shops = read_shops(decoded_text(read_data_bytes(file), source), source);
    const Shop& chosen = chosen_shop(shops, shop, source);

    Imported imported{.notes = {fmt::format("{} jobs on {} machines.", chosen.jobs.size(), chosen.machines)}};
    Model& model = imported.model;
    model.name = shops.size() == 1     ? file.stem().string()
                 : chosen.name.empty() ? fmt::format("{} {}", file.stem().string(), &chosen - shops.data() + 1)
                                       : chosen.name;
    model.notes = fmt::format("The shop of {}. All jobs are there at time 0. Each scenario is a rule for choosing "
                              "a machine's next job, with ties to the lowest job. Compare their makespans.",
                              source);
    model.parameters = {{"rule", 1}};
    model.scenarios = {{"Shortest job", Table{{"rule", 1}}},
                       {"Longest job", Table{{"rule", 2}}},
                       {"Most work left", Table{{"rule", 3}}},
                       {"First in", Table{{"rule", 4}}}};
    model.measures = {{"makespan", "end_time"}};
    const std::string order =
        "100000 * if(rule == 1, step_time, if(rule == 2, -step_time, if(rule == 3, -work_left, queued))) + id";

    std::vector<Block> generators;
    std::map<int, std::string> machines;
    for (const std::vector<Shop::Operation>& job : chosen.jobs) {
        EntityType& type = model.types.emplace_back(EntityType{fmt::format("J{}", model.types.size())});
        for (Shop::Operation operation : job) {
            // Among equally loaded machines, the first is taken.
            std::ranges::sort(operation, {}, [](const auto& one) { return std::pair(one.time, one.machine); });
            std::vector<Alternative> any;
            for (const auto& [machine, time] : operation)
                any.push_back({machines[machine] = fmt::format("M{}", machine), fmt::to_string(time)});
            if (any.size() == 1)
                type.route.push_back({any[0].at, any[0].time});
            else
                type.route.push_back({.any = std::move(any)});
        }
        generators.push_back({fmt::format("Job {}", generators.size()),
                              BlockKind::generator,
                              {{"interval", 0}, {"type", type.name}, {"start", 0}, {"count", 1}}});
    }
    std::vector<Block> groups;
    groups.reserve(machines.size());
    for (const auto& [number, name] : machines)
        groups.push_back({name, BlockKind::machine_group, {{"order_by", order}, {"set", Table{{"queued", "now"}}}}});
    const std::size_t rows = grid_rows(generators.size() + groups.size());
    add_in_grid(model, groups, rows, add_in_grid(model, generators, rows, {}));
    return imported;
}

} // namespace takt
