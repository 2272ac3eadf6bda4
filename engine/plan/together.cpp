#include "engine/plan/together.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace takt::inline core {
namespace {

Together::Rule rule_for(const Figure& figure) {
    using enum Together::Rule;
    const std::string_view key = figure.statistic.key;
    const Quantity quantity = figure.statistic.quantity;
    if (figure.of_durations || (figure.of_record && figure.by_type))
        return pooled;
    if (key.ends_with("max") || key == "oldest_wait")
        return greatest;
    if (key.ends_with("min"))
        return least;
    return quantity == Quantity::share || (quantity == Quantity::time && key.ends_with("mean")) ? mean : sum;
}

/// The figure that counts what a mean or a share is taken over. Where there is no such row, the copies weigh the same.
std::string_view weight_for(std::string_view key) {
    static const std::map<std::string_view, std::string_view> weights{
        {"service_mean", "completed"}, {"time_mean", "left"}, {"quality", "left"}, {"wait_mean", "claims"}};
    const auto found = weights.find(key);
    return found == weights.end() ? "duty_time" : found->second;
}

/// One row, with its cell in each member of a family. A member that lacks it has a cell without a figure.
struct SharedRow {
    Row row;
    Cell first;
    std::vector<Cell> cells;
};

using RowSpans = std::unordered_map<std::string, std::pair<std::size_t, std::size_t>>;

std::vector<SharedRow> rows_shared_by(const Plan& plan, const RowSpans& spans, const Nesting::Family& family) {
    std::vector<SharedRow> shared;
    std::map<std::pair<Index, std::string_view>, std::size_t> numbers;
    for (std::size_t member = 0; member < family.members.size(); ++member) {
        const auto span = spans.find(family.members[member]);
        if (span == spans.end())
            continue;
        for (std::size_t row = span->second.first; row < span->second.second; ++row) {
            const Cell& cell = plan.cells[row];
            const auto [found, is_new] = numbers.try_emplace({cell.type, cell.figure->statistic.key}, shared.size());
            if (is_new)
                shared.emplace_back(plan.outline.rows[row], cell, std::vector<Cell>(family.members.size())).row.block =
                    family.name;
            shared[found->second].cells[member] = cell;
        }
    }
    return shared;
}

Together together_for(const SharedRow& row, const std::vector<SharedRow>& all) {
    Together together{rule_for(*row.first.figure)};
    const auto weights = std::ranges::find_if(all, [&](const SharedRow& other) {
        return together.rule == Together::Rule::mean && other.first.type == row.first.type &&
               other.row.statistic == weight_for(row.row.statistic);
    });
    for (std::size_t member = 0; member < row.cells.size(); ++member) {
        const Cell& cell = row.cells[member];
        Cell weight = weights == all.end() ? Cell() : weights->cells[member];
        if (cell.figure && cell.figure->weight)
            weight = {cell.figure->weight, cell.subject};
        // A share that a copy does not show, as it is always 0 there, still counts.
        if (cell.figure || weight.figure)
            together.parts.push_back({cell.figure ? cell : Cell{row.first.figure, weight.subject}, weight});
    }
    return together;
}

} // namespace

void add_rows_of_families(Plan& plan) {
    const std::vector<Nesting::Family>& families = plan.outline.nesting.families;
    RowSpans spans;
    for (std::size_t row = 0; !families.empty() && row < plan.outline.rows.size(); ++row)
        spans.try_emplace(plan.outline.rows[row].block, row, row).first->second.second = row + 1;
    for (const Nesting::Family& family : families) {
        const std::vector<SharedRow> shared = rows_shared_by(plan, spans, family);
        for (const SharedRow& row : shared) {
            plan.cells.emplace_back(row.first).together = static_cast<Index>(plan.together.size());
            plan.together.push_back(together_for(row, shared));
            plan.outline.rows.push_back(row.row);
        }
    }
}

} // namespace takt::inline core
