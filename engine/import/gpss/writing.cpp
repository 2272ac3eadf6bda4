#include "engine/expression/syntax.hpp"
#include "engine/import/gpss/measures.hpp"
#include "engine/import/gpss/passes.hpp"
#include "engine/import/gpss/refusal.hpp"
#include "engine/import/gpss/report.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

namespace takt::gpss {
namespace {

class ModelWriter {
public:
    ModelWriter(Flow& flow, const Listing& listing) : flow_(flow), names_(flow.names), listing_(listing) {
        for (std::size_t n = 0; n < flow.nodes.size(); ++n)
            if (!flow.nodes[n].is_gone)
                order_.push_back(n);
        std::ranges::stable_sort(order_, {}, [&](std::size_t n) { return flow.nodes[n].line; });
        for (const Statement& statement : listing.statements)
            texts_[statement.line] = statement.text;
    }

    Written write() {
        set_first_values();
        name_blocks();
        for (const std::size_t n : order_)
            at_line(flow_.nodes[n].line, [&] { add_block(n); });
        for (const Subject& resource : flow_.resources)
            model_.resources.set(names_.of(resource), capacity_as_stated(resource));
        add_records();
        for_each_expression(model_, [&](std::string& expression) { replace_stand_ins(expression); });
        model_.measures = measures_of(flow_, block_names_);
        for (const auto& [savevalue, line] : flow_.closing_lines)
            lines_[measure_name("X", savevalue.name)] = line;
        model_.variables = names_.variables;
        model_.parameters = names_.parameters;
        add_notes();
        return {std::move(model_), std::move(lines_)};
    }

private:
    void set_first_values() {
        for (const Statement& initial : flow_.program.initials) {
            at_line(initial.line, [&] {
                const Operand target = parse_operand(initial['A']);
                if (!target.is_attribute("X") && !target.is_attribute("LS"))
                    refuse("INITIAL can be translated for a savevalue or a logic switch");
                const Subject subject = flow_.translator.subject(
                    target.word == "X" ? Class::savevalue : Class::logic_switch, target.arguments[0]);
                const Formula value = initial['B'].empty() ? Formula(1) : flow_.translator.formula(initial['B']);
                if (!value.value())
                    refuse("INITIAL needs a fixed number");
                names_.variables.set(names_.of(subject),
                                     target.word == "X" ? value.text : combine(value, "!=", 0).text);
            });
        }
    }

    bool is_station(const Node& node) const {
        return node.kind == BlockKind::facility && !flow_.resources.contains(node.subject);
    }

    /// Facilities and storages keep their names, then queues, and then labels.
    void name_blocks() {
        block_names_.resize(flow_.nodes.size());
        for (const std::size_t n : order_)
            if (is_station(flow_.nodes[n]))
                block_names_[n] = names_.of(flow_.nodes[n].subject);
        for (const std::size_t n : order_)
            for (const Subject& queue : flow_.nodes[n].queues)
                waits_[queue].push_back(n);
        for (const std::size_t n : order_) {
            if (flow_.nodes[n].queues.empty())
                continue;
            const Subject& own = *std::ranges::min_element(flow_.nodes[n].queues, {},
                                                           [&](const Subject& one) { return waits_[one].size(); });
            block_names_[n] = waits_[own].front() == n ? names_.of(own) : names_.fresh(names_.of(own));
        }
        for (const std::size_t n : order_) {
            const Node& node = flow_.nodes[n];
            if (block_names_[n].empty())
                block_names_[n] = names_.fresh(node.label.empty() ? node.title : node.label);
        }
    }

    /// The parameter if expressions need one, so that the two cannot differ.
    std::string capacity_as_stated(const Subject& subject) {
        if (subject.of_class == Class::facility)
            return "1";
        const auto is_read = [&](const auto& one) { return one.second == std::pair(subject, Naming::Level::contents); };
        const auto has_servers = [&](const Node& node) {
            return node.kind == BlockKind::facility && node.subject == subject;
        };
        const bool is_needed = flow_.resources.contains(subject) && (std::ranges::any_of(names_.stand_ins, is_read) ||
                                                                     std::ranges::any_of(flow_.nodes, has_servers));
        return is_needed ? flow_.translator.capacity(subject) : flow_.translator.stated_capacity(subject).text;
    }

    void add_block(std::size_t n) {
        Node& node = flow_.nodes[n];
        Block block{block_names_[n], node.kind, node.fields};
        if (node.kind == BlockKind::facility && node.subject.of_class == Class::storage)
            block.fields.set("servers", capacity_as_stated(node.subject));
        if (std::ranges::any_of(node.exits, [](const Exit& exit) { return !exit.weight.empty(); }))
            block.fields.set("routing", "random");
        block.fields.set("set", node.set);
        if (node.lines.empty())
            node.lines = {node.line};
        block.fields.set("notes", source_of(node.lines));
        translated_.insert_range(node.lines);
        lines_[block.name] = node.line;
        // An original and its copies that go the same way need only one link.
        if (node.kind == BlockKind::split && node.exits[0].to == node.exits[1].to) {
            const std::string& copies = node.exits[1].count;
            node.exits = {
                {.to = node.exits[0].to, .count = combine(formula_of(copies.empty() ? "1" : copies), "+", 1).text}};
        }
        for (const Exit& exit : node.exits)
            model_.links.push_back({block.name, block_names_[exit.to], exit.when, exit.weight, exit.count,
                                    exit.is_timeout ? LinkRole::timeout : LinkRole::ordinary});
        model_.blocks.push_back(std::move(block));
    }

    void add_records() {
        std::map<Subject, std::vector<std::string>> places;
        for (const std::size_t n : order_)
            for (const Subject& table : flow_.nodes[n].tables)
                places[table].push_back(block_names_[n]);
        for (const auto& [table, at] : places) {
            model_.records.push_back({.name = names_.of(table), .at = at, .value = flow_.tables[table]});
            lines_[names_.of(table)] = flow_.program.definitions.at(table).line;
        }
    }

    Formula level(const Subject& subject, Naming::Level level) {
        const bool is_room = level == Naming::Level::room;
        if (waits_.contains(subject)) {
            Formula length = 0;
            for (const std::size_t n : waits_[subject])
                length = combine(length, "+", Formula(spelled(block_names_[n]) + ".length"));
            return length;
        }
        const auto is_its = [&](std::size_t n) {
            return is_station(flow_.nodes[n]) && flow_.nodes[n].subject == subject;
        };
        if (std::ranges::any_of(order_, is_its))
            return Formula(names_.attribute(subject) + (is_room ? ".free" : ".busy"));
        const bool is_resource = flow_.resources.contains(subject);
        const Formula kept(is_resource ? names_.attribute(subject) + ".free" : names_.variable(subject));
        return is_room == is_resource ? kept : combine(Formula(flow_.translator.capacity(subject)), "-", kept);
    }

    void replace_stand_ins(std::string& expression) {
        for (std::size_t mark = 0; (mark = expression.find('$', mark)) != std::string::npos;) {
            const std::size_t begin = expression.rfind('[', mark), length = expression.find(']', mark) + 1 - begin;
            const auto [subject, which] = names_.stand_ins.at(expression.substr(begin, length));
            const std::string text =
                level(subject, which).within(length == expression.size() ? Binding::sum : Binding::atom);
            expression.replace(begin, length, text);
            mark = begin + text.size();
        }
    }

    std::string source_of(const std::set<int>& lines) {
        return fmt::to_string(fmt::join(std::views::transform(lines, [&](int line) { return texts_[line]; }), "\n"));
    }

    /// The model's own notes have all that no block stands for.
    void add_notes() {
        std::set<int> others, unreached;
        for (const int line : std::views::keys(texts_))
            if (!translated_.contains(line))
                others.insert(line);
        for (const Statement& block : flow_.program.blocks)
            if (others.contains(block.line) && !flow_.timer_lines.contains(block.line))
                unreached.insert(block.line);
        if (!unreached.empty())
            flow_.warnings.push_back(
                fmt::format("no entity can reach {}, which the model has only in its notes", lines_text(unreached)));
        model_.notes = listing_.remarks + (listing_.remarks.empty() || others.empty() ? "" : "\n") + source_of(others);
    }

    Flow& flow_;
    Naming& names_;
    const Listing& listing_;
    std::vector<std::size_t> order_;
    std::vector<std::string> block_names_;
    /// By queue of the program, the nodes in which its members wait.
    std::map<Subject, std::vector<std::size_t>> waits_;
    /// By line.
    std::map<int, std::string> texts_;
    std::set<int> translated_;
    Model model_;
    std::map<std::string, int, std::less<>> lines_;
};

} // namespace

Written write_model(Flow& flow, const Listing& listing) {
    return ModelWriter(flow, listing).write();
}

} // namespace takt::gpss
