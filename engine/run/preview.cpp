#include "engine/run/preview.hpp"

#include "engine/expression/evaluate.hpp"
#include "engine/expression/range.hpp"
#include "engine/model/components.hpp"
#include "engine/plan/flattening.hpp"
#include "engine/plan/formula.hpp"
#include "engine/plan/symbols.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace takt {
namespace {

struct DrawsOnly : EmptyContext {
    Stream& stream() { return own; }

    Stream own;
};

bool has_part(const Syntax& syntax, Syntax::Form form) {
    // The texts in a sample name a file and a column, and are no values.
    return syntax.form == form ||
           (syntax.word != "sample" &&
            std::ranges::any_of(syntax.arguments, [&](const Syntax& part) { return has_part(part, form); }));
}

bool reads_a_table(const Syntax& syntax, const Model& model) {
    return (syntax.form == Syntax::Form::call && find_table(model, syntax.word)) ||
           std::ranges::any_of(syntax.arguments, [&](const Syntax& part) { return reads_a_table(part, model); });
}

void add_data_columns(const Model& model, Symbols& names) {
    for (const Block& block : model.blocks) {
        try {
            if (const std::string& file = block.fields["file"].text; !file.empty())
                names.add_columns(load_arrivals(model.folder / file, block.fields["columns"].table, model.unit));
        } catch (const InputError&) {
            continue; // that is the generator's problem, and is shown there
        }
    }
}

/// A model sees into its components, and an opened component sees out. Nothing for a flat model.
std::optional<Model> with_names_in_reach(const Model& model) {
    if (!model.outside) {
        Flattened flat = is_flat(model) ? Flattened() : flatten(model);
        if (flat.model.blocks.empty())
            return std::nullopt;
        return std::move(flat.model);
    }
    Model seen = model;
    const auto own = own_names(model);
    const auto put_before = [&](auto list) {
        auto outer = items_of(model.outside->*list);
        std::erase_if(outer, [&](const auto& item) { return own.contains(item.name); });
        items_of(seen.*list).insert_range(items_of(seen.*list).begin(), outer);
    };
    for_each_own_list(put_before);
    put_before(&Model::blocks);
    if (!seen.parameters.contains("copy"))
        seen.parameters.entries.insert(seen.parameters.entries.begin(), {"copy", 1});
    return seen;
}

Moments moments_of(std::span<const double> values) {
    const auto size = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / size;
    return {mean, std::accumulate(values.begin(), values.end(), 0.0, [&](double sum, double x) {
                      return sum + (x - mean) * (x - mean);
                  }) / size};
}

Preview preview_of_draws(const Term& term, const Usage& usage, bool is_redrawn, std::size_t draws) {
    Preview result{.form = Preview::Form::random};
    const bool is_one_draw = term.is_draw_with_constants();
    result.exact = is_one_draw || term.op == Op::sample;
    DrawsOnly context;
    Redraws redraws;
    while (result.draws.size() < std::max<std::size_t>(draws, result.exact ? 0 : 1))
        result.draws.push_back(is_redrawn ? redraws.duration(term, usage, context) : evaluate_number(term, context));
    if (is_one_draw)
        result.family = term.function->word.name;
    const Moments moments =
        is_one_draw ? term.distribution().moments() : moments_of(term.data ? *term.data : result.draws);
    result.mean = moments.mean;
    result.variance = moments.variance;
    return result;
}

} // namespace

Preview preview(const Model& model, std::string_view expression, bool is_duration, std::size_t draws) {
    return Previewer(model)(expression, is_duration, draws);
}

Preview preview(const Formula& formula) {
    const auto& [term, usage, place, text] = *formula.origin;
    if (!usage.readings.empty() || !usage.turns.empty())
        return {.form = Preview::Form::varying};
    if (formula.is_constant())
        return {.form = Preview::Form::constant, .exact = true, .mean = formula.value};
    try {
        return preview_of_draws(term, usage, formula.form == Formula::Form::redrawn, usual_preview_draws);
    } catch (const ExpressionError& error) {
        return {.error = error.what()};
    }
}

struct Previewer::Known {
    explicit Known(const Model& model)
        : seen(with_names_in_reach(model)), names(seen ? *seen : model, shown_elsewhere) {
        add_data_columns(seen ? *seen : model, names);
    }

    std::optional<Model> seen;
    std::vector<Problem> shown_elsewhere;
    Symbols names;
};

Previewer::Previewer(const Model& model) : model_(model) {}
Previewer::~Previewer() = default;

Preview Previewer::operator()(std::string_view expression, bool is_duration, std::size_t draws) {
    try {
        const Syntax syntax = parse_expression(expression);
        // Most expressions name nothing, and are spared the model's names.
        if (!known_ && (has_part(syntax, Syntax::Form::name) || reads_a_table(syntax, model_)))
            known_ = std::make_unique<Known>(model_);
        Model bare;
        bare.unit = model_.unit;
        bare.folder = model_.folder;
        Known nothing(bare);
        Symbols& names = (known_ ? *known_ : nothing).names;
        const Term term = bind(syntax, names, model_.unit, is_duration ? Wanted::duration : Wanted::anything);
        const Usage usage = usage_of(term);
        const bool is_redrawn = is_duration && usage.has_open_normal;
        if (const auto range = range_of(term); is_duration && !is_redrawn && range && range->low < 0)
            throw ExpressionError(term.op == Op::constant ? "it must not be negative" : "it could be negative");
        if (!usage.readings.empty() || !usage.turns.empty() || has_part(syntax, Syntax::Form::text))
            return {.form = Preview::Form::varying};
        if (term.op == Op::constant)
            return {.form = Preview::Form::constant, .exact = true, .mean = term.value};
        return preview_of_draws(term, usage, is_redrawn, draws);
    } catch (const ExpressionError& error) {
        return {.error = error.what()};
    }
}

} // namespace takt
