#include "engine/study/search/response.hpp"

#include "engine/expression/syntax.hpp"
#include "engine/run/preview.hpp"
#include "engine/study/digest.hpp"
#include "engine/study/goal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <ranges>

namespace takt {
namespace {

std::string part_name(std::size_t part) {
    return fmt::format("part_{}", part);
}

std::optional<Row> percentile_named(const Syntax& syntax, const Model& model) {
    const bool is_of_model = syntax.member.empty();
    const Row row{is_of_model ? "" : syntax.word, syntax.type, is_of_model ? syntax.word : syntax.member};
    const bool is_own_name =
        is_of_model && (model.parameters.contains(syntax.word) || model.measures.contains(syntax.word));
    return syntax.form == Syntax::Form::name && !is_own_name && percentile_share(row.statistic) ? std::optional(row)
                                                                                                : std::nullopt;
}

bool has_part(const Syntax& syntax, const std::function<bool(const Syntax&)>& is_it) {
    return is_it(syntax) ||
           std::ranges::any_of(syntax.arguments, [&](const Syntax& part) { return has_part(part, is_it); });
}

} // namespace

Response::Response(const std::string& name, const std::string& expression, const Model& model, Needs& needs)
    : unit_(model.unit) {
    const auto is_percentile = [&](const Syntax& part) { return percentile_named(part, model).has_value(); };
    const auto add_measure = [&](const std::string& text) {
        parts_.push_back({false, needs.measures.size()});
        needs.measures.set(needs.measures.contains(name) ? fmt::format("{}, part {}", name, parts_.size()) : name,
                           text);
    };
    // From right to left, so that a replacement leaves the places of those before it as they are.
    const std::function<void(const Syntax&)> take_apart = [&](const Syntax& part) {
        if (const std::optional<Row> row = percentile_named(part, model)) {
            const auto known = std::ranges::find(needs.percentiles, *row);
            parts_.push_back({true, static_cast<std::size_t>(known - needs.percentiles.begin())});
            if (known == needs.percentiles.end())
                needs.percentiles.push_back(*row);
        } else if (has_part(part, is_percentile)) {
            std::ranges::for_each(part.arguments | std::views::reverse, take_apart);
            return;
        } else if (has_part(part, [](const Syntax& each) { return each.form == Syntax::Form::name; })) {
            add_measure(source_of(part, expression));
        } else {
            return;
        }
        replace_part(formula_, part, part_name(parts_.size() - 1));
    };

    const Syntax syntax = parse_expression(expression);
    if (!has_part(syntax, is_percentile)) {
        add_measure(expression);
        return;
    }
    formula_ = expression;
    take_apart(syntax);
}

double Response::formula_at(const std::vector<double>& parts) const {
    Model known{.unit = unit_};
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (!std::isfinite(parts[part]))
            return no_figure;
        known.parameters.entries.push_back({part_name(part), parts[part]});
    }
    const Preview found = preview(known, formula_, false);
    return found.form == Preview::Form::constant ? found.mean : no_figure;
}

Sectioned Response::value(const std::vector<Sectioned>& measures, const std::vector<Sectioned>& percentiles) const {
    const auto figure = [&](const Part& part) -> const Sectioned& {
        return (part.is_percentile ? percentiles : measures)[part.place];
    };
    Sectioned whole =
        figure(*std::ranges::min_element(parts_, {}, [&](const Part& part) { return figure(part).replications; }));
    if (formula_.empty())
        return whole;
    std::vector<double> values(parts_.size());
    std::ranges::transform(parts_, values.begin(), [&](const Part& part) { return figure(part).value; });
    whole.value = formula_at(values);
    // A section pulls the whole as far as its pulls on the parts do together.
    for (std::size_t section = 0; section < sections; ++section) {
        std::ranges::transform(parts_, values.begin(),
                               [&](const Part& part) { return figure(part).value + figure(part).pulls[section]; });
        whole.pulls[section] = formula_at(values) - whole.value;
    }
    return std::isnan(whole.value) ? Sectioned() : whole;
}

} // namespace takt
