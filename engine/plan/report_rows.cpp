// Decides which rows a model's report has, and compiles the measures that read them.
#include "engine/expression/spelling.hpp"
#include "engine/model/kinds.hpp"
#include "engine/model/limits.hpp"
#include "engine/model/stocks.hpp"
#include "engine/plan/compiler.hpp"
#include "engine/plan/together.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt::inline core {
namespace {

/// The figures that something has, for all types together.
std::vector<Cell> cells_of(const FigureList& figures, Index subject) {
    std::vector<Cell> cells;
    for (const Figure& figure : figures)
        cells.push_back({&figure, subject});
    return cells;
}

/// With the costs of one payer, if it is not `none`.
std::vector<Cell> with_costs(std::vector<Cell> cells, Index payer) {
    for (const Cell& cell : payer == none ? std::vector<Cell>() : cells_of(cost_figures(), payer))
        if (cell.figure->statistic.key != "cost_per_entity")
            cells.push_back(cell);
    return cells;
}

std::vector<Cell> cells_of_resource(const Plan& plan, Index resource) {
    return with_costs(cells_of(resource_figures(), resource), plan.resources[resource].payer);
}

std::vector<Cell> cells_of_model(const Plan& plan) {
    std::vector<Cell> cells = cells_of(model_figures(), none);
    if (!plan.payers.empty())
        cells.append_range(cells_of(cost_figures(), none));
    return cells;
}

/// Of a figure that several of a compound's parts have, the first counts.
std::vector<Cell> cells_of_block(const Plan& plan, Index block) {
    const auto [entry, exit] = plan.blocks[block];
    std::vector<Cell> cells = cells_of(describe(plan.outline.model.blocks[block].kind).figures(), entry);
    const auto key_of_cell = [](const Cell& cell) { return cell.figure->statistic.key; };
    for (Index part = entry; entry != exit && part <= exit; ++part)
        for (const Cell& cell : cells_of(describe(plan[part].kind).figures(), part))
            if (std::ranges::count(cells, key_of_cell(cell), key_of_cell) == 0)
                cells.push_back(cell);
    return with_costs(std::move(cells), plan[entry].payer);
}

std::vector<Cell> cells_of_record(const Plan& plan, Index record) {
    return cells_of(record_figures(plan.records[record].is_time), record);
}

void add_rows(Compiler& compiler, std::vector<Cell> cells, const std::string& name) {
    Plan& plan = compiler.plan;
    std::erase_if(
        cells, [&](const Cell& cell) { return cell.figure->is_shown && !cell.figure->is_shown(plan, cell.subject); });
    for (Index type = 0; type < plan.reported_types && !cells.empty(); ++type) {
        for (const Cell& cell : cells) {
            if (type != 0 && cell.figure->has_type && !cell.figure->has_type(plan, cell.subject, type))
                continue;
            plan.cells.push_back({cell.figure, cell.subject, type});
            plan.outline.rows.push_back({name, compiler.symbols.texts()[type], std::string(cell.figure->statistic.key),
                                         cell.figure->of_record ? &cell.figure->statistic : nullptr});
        }
        std::erase_if(cells, [](const Cell& cell) { return !cell.figure->by_type; });
    }
}

/// In a measure, names stand for parameters, figures of the report and earlier measures.
class ReportScope final : public Scope {
public:
    explicit ReportScope(Compiler& compiler) : compiler_(compiler) {
        for (Index n = 0; const Entry& measure : compiler.model.measures)
            measures_.emplace(measure.name, n++);
    }

    Term name(const Syntax& name) override {
        const auto meaning = compiler_.symbols.find(name.word);
        if (!name.member.empty()) {
            if (const std::vector<Cell> cells = meaning ? std::vector<Cell>() : cells_of_family(name); !cells.empty())
                return figure(cells, name.member, name.type);
            if (meaning && meaning->sort == Symbols::Sort::resource)
                return figure(cells_of_resource(compiler_.plan, meaning->index), name.member, name.type);
            if (meaning && meaning->sort == Symbols::Sort::record)
                return figure(cells_of_record(compiler_.plan, meaning->index), name.member, name.type);
            if (meaning && meaning->sort == Symbols::Sort::variable)
                return figure(cells_of(variable_figures(), meaning->index), name.member, name.type);
            return figure(cells_of_block(compiler_.plan, compiler_.symbols.index_of(name.word, Symbols::Sort::block)),
                          name.member, name.type);
        }
        if (const auto found = measures_.find(name.word);
            found != measures_.end() && found->second < compiler_.plan.measures.size())
            return {.op = Op::read, .reading = {Source::measure, found->second}};
        if (name.word == "never" || (meaning && meaning->sort == Symbols::Sort::parameter))
            return compiler_.symbols.name(name);
        if (meaning && !find_statistic(name.word))
            throw ExpressionError(fmt::format("a measure reads the report, so name a statistic too, as in {}.{}",
                                              spelled(name.word),
                                              meaning->sort == Symbols::Sort::variable ? "final"
                                              : meaning->sort == Symbols::Sort::record ? "mean"
                                                                                       : "entered"));
        return figure(cells_of_model(compiler_.plan), name.word, name.type);
    }

    Index text(const std::string&) override { throw ExpressionError("a measure has no texts"); }
    Index new_sequence() override { throw ExpressionError("a measure may not draw"); }
    std::shared_ptr<const std::vector<double>> sample(const std::string&, const std::string&) override {
        throw ExpressionError("a measure may not draw");
    }
    void calculates_with(Reading) override {}

private:
    std::vector<Cell> cells_of_family(const Syntax& name) const {
        const Plan& plan = compiler_.plan;
        std::vector<Cell> cells;
        for (std::size_t n = 0; n < plan.outline.rows.size(); ++n)
            if (plan.cells[n].together != none && plan.outline.rows[n].block == name.word && plan.cells[n].type == 0)
                cells.push_back(plan.cells[n]);
        return cells;
    }

    Term figure(const std::vector<Cell>& cells, const std::string& statistic, const std::string& type_name) {
        Plan& plan = compiler_.plan;
        const Index type = compiler_.symbols.find_text(type_name).value_or(none);
        if (type >= plan.reported_types)
            throw ExpressionError(fmt::format(R"(there is no type "{}")", type_name));
        std::vector<std::string_view> known;
        for (const Cell& cell : cells) {
            known.push_back(cell.figure->statistic.key);
            if (known.back() != statistic)
                continue;
            if (type != 0 && !cell.figure->by_type)
                throw ExpressionError(fmt::format("{} is not kept by type", statistic));
            plan.cells.emplace_back(cell).type = type;
            return {.op = Op::read, .reading = {Source::figure, static_cast<Index>(plan.cells.size() - 1)}};
        }
        if (cells.front().subject == none)
            for (const Entry& parameter : compiler_.model.parameters)
                known.push_back(parameter.name);
        throw ExpressionError(
            fmt::format(R"(the report has no "{}" there.{})", statistic, did_you_mean(statistic, known)));
    }

    Compiler& compiler_;
    std::unordered_map<std::string_view, Index> measures_;
};

} // namespace

void compile_report(Compiler& compiler) {
    Plan& plan = compiler.plan;
    const Model& model = compiler.model;
    const auto tallies = [&](const std::unique_ptr<NodePlan>& node) {
        return node->is_waiting_room || node->is_exit || !node->claims.empty() ||
               is_kept_by_type(model.blocks[node->block]);
    };
    if (const std::int64_t pairs =
            (std::ranges::count_if(plan.nodes, tallies) + std::ssize(plan.records)) * plan.reported_types;
        pairs > limits::tallies)
        return compiler.error({}, fmt::format("its queues, sinks and records times its types make {}; the limit is {}",
                                              pairs, limits::tallies));
    for (Index n = 0; n < model.blocks.size(); ++n)
        add_rows(compiler, cells_of_block(plan, n), model.blocks[n].name);
    for (Index n = 0; n < model.records.size(); ++n)
        add_rows(compiler, cells_of_record(plan, n), model.records[n].name);
    for (Index n = 0; n < plan.resources.size(); ++n)
        add_rows(compiler, cells_of_resource(plan, n), plan.resource_name(n));
    for (Index n = 0; n < model.variables.size(); ++n)
        add_rows(compiler, cells_of(variable_figures(), n), model.variables.entries[n].name);
    add_rows_of_families(plan);
    add_rows(compiler, cells_of_model(plan), "");
    for (Index n = 0; n < model.measures.size(); ++n) {
        plan.cells.push_back({.subject = n});
        plan.outline.rows.push_back({"", "", model.measures.entries[n].name});
    }
    ReportScope scope(compiler);
    for (const auto& [name, value] : model.measures) {
        const Place place{Place::Part::measure, name};
        if (name.empty() || value.text.empty())
            compiler.error(place, "it needs a name and an expression");
        if (std::ranges::contains(cells_of_model(plan), name,
                                  [](const Cell& cell) { return cell.figure->statistic.key; }))
            compiler.error(place, "the report already has a row of this name. Choose another.");
        const Formula measure = compiler.formula(value.text, place, {.reach = Reach::run}, scope);
        if (measure.usage().draws)
            compiler.error(place, "a measure may not draw");
        plan.measures.push_back(measure);
    }
}

} // namespace takt::inline core
