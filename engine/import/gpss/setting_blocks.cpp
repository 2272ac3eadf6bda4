// The blocks that set or record a value.
#include "engine/import/gpss/refusal.hpp"
#include "engine/import/gpss/unfolder.hpp"
#include "engine/model/limits.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace takt::gpss {

void Unfolder::set(const Subject& target, const Formula& value) {
    if (target.of_class != Class::parameter)
        names_.variable(target);
    add().set.set(names_.of(target), value.text);
}

bool Unfolder::is_closing() const {
    const auto saves = [&](std::size_t n) {
        return n < program_.blocks.size() && program_.blocks[n].operation == "SAVEVALUE";
    };
    std::size_t first = number_, end = number_;
    while (saves(first - 1))
        --first;
    while (saves(end))
        ++end;
    const auto reader = survey_.reading_report.lower_bound(first);
    return saves(number_) && reader != survey_.reading_report.end() && *reader < end;
}

void Unfolder::assign() {
    const bool is_shared = block_->operation == "SAVEVALUE";
    const Subject target = subject(is_shared ? Class::savevalue : Class::parameter);
    const bool closes = is_closing();
    Formula result = closes ? translator_.measure((*block_)['B']) : value('B');
    // In GPSS/H, the last operand may say what kind of number the target holds.
    static constexpr std::array whole_kinds{"PB", "PF", "PH", "XB", "XF", "XH", "B", "F", "H"};
    const std::string_view kind = block_->operands.size() > 2 ? block_->operands.back() : std::string_view();
    const bool is_real = kind == "PL" || kind == "XL" || kind == "L";
    const bool is_whole = std::ranges::contains(whole_kinds, kind);
    if (block_->operands.size() > (is_real || is_whole ? 3 : 2) && !(*block_)['C'].empty()) {
        if (is_shared)
            refuse("operand C of SAVEVALUE cannot be translated");
        result = combine(result, "*", translator_.attribute("FN", subject(Class::function, 'C'), known_));
    }
    if (is_whole || (program_.is_gpss_h && !is_real))
        result = truncated(result);
    if (const std::string_view written = (*block_)['A']; without_sign(written) != written)
        result = combine(translator_.attribute(is_shared ? "X" : "P", target, known_),
                         written.substr(written.size() - 1), result);
    if (closes) {
        translator_.closing[target] = result;
        flow_.closing_lines[target] = block_->line;
        add();
        return go_on();
    }
    set(target, result);
    go_knowing(number_ + 1, target, result);
}

void Unfolder::mark() {
    const Subject target = (*block_)['A'].empty() ? mark_time : subject(Class::parameter);
    add().set.set(names_.of(target), "now");
    known_.erase(target);
    go_on();
}

void Unfolder::priority() {
    const Formula priority = value('A');
    if (!(*block_)['B'].empty())
        flow_.order_matters.insert(block_->line);
    add().set.set("priority", priority.text);
    go_on();
}

void Unfolder::logic() {
    const Subject target = subject(Class::logic_switch);
    const std::string& change = block_->condition;
    if (change != "S" && change != "R" && change != "I")
        refuse("LOGIC needs one of S, R and I");
    set(target, change == "I" ? combine(1, "-", Formula(names_.variable(target))) : Formula(change == "S" ? 1 : 0));
    go_on();
}

void Unfolder::select() {
    const std::string& condition = block_->condition;
    const bool is_extreme = condition == "MIN" || condition == "MAX";
    const std::string_view comparison = is_extreme ? "==" : comparison_for(condition);
    const std::string_view read = comparison.empty() ? attribute_tested_by(condition) : (*block_)['E'];
    const auto of_class = Translator::class_read_by(read);
    if (!of_class)
        refuse("SELECT needs a condition, and with a comparison an attribute such as Q as its operand E");
    const double first = whole_number('B', 1);
    const auto count = static_cast<std::int64_t>(whole_number('C', first) - first) + 1;
    if (count > limits::gpss_terms)
        refuse("SELECT can choose among at most {}", limits::gpss_terms);
    std::vector<Formula> candidates;
    candidates.reserve(std::max<std::int64_t>(count, 0));
    for (std::int64_t n = 0; n < count; ++n)
        candidates.push_back(
            translator_.attribute(read, translator_.numbered(*of_class, first + static_cast<double>(n)), known_));

    Formula wanted = comparison.empty() || is_extreme ? Formula(0) : value('D');
    if ((is_extreme && count > 1) || wanted.draws) {
        add().set.set(names_.of(helper("wanted")),
                      is_extreme ? called(condition == "MIN" ? "min" : "max", candidates).text : wanted.text);
        wanted = Formula(names_.attribute(helper("wanted")));
    }
    Formula found = is_extreme ? first + static_cast<double>(count - 1) : 0;
    for (const auto& [n, candidate] :
         std::views::enumerate(candidates) | std::views::reverse | std::views::drop(is_extreme))
        found = choice(comparison.empty() ? candidate : combine(candidate, comparison, wanted),
                       first + static_cast<double>(n), found);
    const Subject target = subject(Class::parameter);
    set(target, found);
    flow_.order_matters.insert(block_->line);
    if (!(*block_)['F'].empty() && std::erase(found.values, 0) > 0) {
        known_[target] = 0;
        go(destination('F'), {.when = names_.attribute(target) + " == 0"});
    }
    go_knowing(number_ + 1, target, found);
}

void Unfolder::tabulate() {
    const Subject table = subject(Class::table);
    const Statement* definition = program_.definition(table);
    if (!definition || definition->operation != "TABLE")
        refuse("no TABLE statement defines {}", names_.spelling(table.name));
    if (!value('B', 1).is(1))
        refuse("a weight cannot be translated");
    const Formula recorded = at_line(definition->line, [&] { return translator_.formula((*definition)['A']); });
    Node& node = add();
    flow_.tables[table] = recorded.text;
    // A later block would read another level, and a record may not draw.
    if (reads_level(recorded.text) || recorded.draws) {
        node.set.set(names_.of(table, "value"), recorded.text);
        flow_.tables[table] = names_.attribute(table, "value");
    }
    node.tables = {table};
    go_on();
}

} // namespace takt::gpss
