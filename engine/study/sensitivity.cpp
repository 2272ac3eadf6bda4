#include "engine/study/sensitivity.hpp"

#include "engine/study/levers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace takt {
namespace {

/// Each side is a plan in memory, so a large model's levers take turns.
constexpr std::size_t levers_at_once = 32;
/// Levers times rows of the report.
constexpr std::size_t most_effects = 5'000'000;

/// Some levers, which are run together with the model as it is.
class LeverBatch {
public:
    LeverBatch(const SharedPlan& base, std::span<const Lever> levers) : designs_{{"", base}} {
        for (const Lever& lever : levers) {
            effects_.push_back({lever.setting, lever.label, {lever.lower.value}, {lever.higher.value}});
            add(lever.lower, {effects_.size() - 1, false});
            add(lever.higher, {effects_.size() - 1, true});
        }
    }

    /// A side that stops with a fault drops out, and the others start again.
    std::vector<Summary> run(Crew& crew, const Request& request) {
        while (true) {
            try {
                return replicate(crew, designs_, request);
            } catch (const DesignFault& fault) {
                if (fault.design == 0)
                    throw;
                const auto design = static_cast<std::ptrdiff_t>(fault.design);
                note_failure(sides_[design - 1], fault.what());
                designs_.erase(designs_.begin() + design);
                sides_.erase(sides_.begin() + design - 1);
            }
        }
    }

    std::vector<Sensitivity::Input> inputs(const std::vector<Summary>& summaries) const {
        std::vector<Sensitivity::Input> all(effects_.size());
        for (std::size_t n = 0; n < all.size(); ++n)
            all[n].effect = effects_[n];
        const std::vector<Row>& rows = summaries.front().rows();
        for (std::size_t design = 1; const auto& [lever, is_higher] : sides_) {
            const Summary& summary = summaries[design++];
            const bool has_same_rows = summary.rows() == rows;
            std::vector<Change>& changes = is_higher ? all[lever].higher : all[lever].lower;
            for (std::size_t row = 0; row < rows.size(); ++row)
                changes.push_back(has_same_rows ? summary.change(row) : summary.change(rows[row]));
        }
        return all;
    }

private:
    struct SideOf {
        std::size_t lever;
        bool is_higher;
    };

    void add(const Lever::Move& move, SideOf side) {
        if (!move.make)
            return;
        try {
            Model model = outline(*designs_.front().plan).written();
            move.make(model);
            designs_.push_back({"", compile_or_throw(model)});
            sides_.push_back(side);
        } catch (const InputError& error) {
            note_failure(side, error.what());
        }
    }

    void note_failure(SideOf side, std::string_view cause) {
        Effect& effect = effects_[side.lever];
        (side.is_higher ? effect.higher : effect.lower).failure = cause.substr(0, cause.find('\n'));
    }

    std::vector<Effect> effects_;
    std::vector<Design> designs_;
    /// For each design but the first.
    std::vector<SideOf> sides_;
};

} // namespace

double Effect::swing() const {
    const double one = lower.change.difference.mean;
    const double other = higher.change.difference.mean;
    return std::fmax(std::fmax(one, other), 0) - std::fmin(std::fmin(one, other), 0);
}

std::string Effect::remark() const {
    if (lower.change.counts_unfinished || higher.change.counts_unfinished)
        return "counting those still inside";
    const Verdict verdict = std::max(lower.change.verdict, higher.change.verdict);
    return is_clear() ? "" : verdict == Verdict::same ? "no effect" : std::string(verdict_text(verdict));
}

std::vector<Effect> Sensitivity::effects_on(const Row& row) const {
    const std::size_t place = find_row(base.rows(), row);
    std::vector<Effect> effects;
    effects.reserve(inputs.size());
    for (const auto& [effect, lower, higher] : inputs) {
        Effect& made = effects.emplace_back(effect);
        made.lower.change = lower.empty() ? Change() : lower[place];
        made.higher.change = higher.empty() ? Change() : higher[place];
    }
    std::ranges::stable_sort(effects, std::greater(), &Effect::swing);
    return effects;
}

Sensitivity find_sensitivity(Crew& crew, const Model& model, std::int64_t replications,
                             const std::function<bool(const Sensitivity&)>& on_interim) {
    Model common = model;
    common.scenarios = {};
    common.studies = {};
    const SharedPlan base = compile_or_throw(common);
    const std::vector<Lever> levers = levers_of(common);
    if (const std::size_t rows = outline(*base).rows.size(); levers.size() * rows > most_effects)
        throw InputError(fmt::format("the model's {} inputs times its {} figures are more than the limit of {}",
                                     levers.size(), rows, most_effects));

    Sensitivity found;
    const std::size_t batches = std::max<std::size_t>((levers.size() + levers_at_once - 1) / levers_at_once, 1);
    for (std::size_t number = 0; number < batches && !found.base.partial; ++number) {
        const std::size_t first = number * levers_at_once;
        LeverBatch batch(base, std::span(levers).subspan(first, std::min(levers_at_once, levers.size() - first)));
        const auto take = [&](const std::vector<Summary>& summaries) {
            if (number == 0)
                found.base = summaries.front();
            found.base.partial = summaries.front().replications < replications;
            found.inputs.resize(first);
            if (summaries.front().replications > 0)
                std::ranges::move(batch.inputs(summaries), std::back_inserter(found.inputs));
        };
        Request request{.replications = replications};
        if (on_interim)
            request.on_interim = [&](const std::vector<Summary>& summaries) {
                take(summaries);
                found.base.partial = true;
                return on_interim(found);
            };
        const Crew::Part part(crew, ratio(number, batches), ratio(number + 1, batches));
        take(batch.run(crew, request));
    }
    return found;
}

} // namespace takt
