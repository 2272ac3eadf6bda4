#include "engine/study/search.hpp"

#include "engine/model/limits.hpp"
#include "engine/study/search/surface.hpp"
#include "engine/study/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace takt {
namespace {

constexpr std::size_t most_tried_at_once = 200;
constexpr std::size_t most_tried = 3000;
constexpr std::size_t rivals_at_once = 6;
constexpr std::chrono::milliseconds between_interims(300);
/// A one-sided 95 % bound.
constexpr double usual_caution = 0.84;

/// That of 640 replications, or of as many as the model asks for.
int last_stage_for(const Model& model) {
    int stage = 6;
    while (replications_at(stage + 1) <= std::min<std::int64_t>(model.run.replications, 10'000))
        ++stage;
    return stage;
}

class Search {
public:
    using Interim = std::function<void(const SearchResult&)>;

    Search(Crew& crew, const Model& model, const Goal& goal, const Interim& on_interim)
        : crew_(crew), on_interim_(on_interim), trials_(crew, model, goal), lattice_(goal, trials_),
          judging_{trials_.constraints(), goal.maximize ? -1.0 : 1.0, last_stage_for(model), usual_caution},
          standings_(candidates_, judging_) {
        result_.constraints = trials_.constraints();
    }

    SearchResult run() && {
        if (const auto all = lattice_.all(most_tried_at_once)) {
            result_.exhaustive = true;
            try_points(*all);
        } else if (const std::optional<Point> middle = lattice_.middle()) {
            levels_to_survey_ = lattice_.top_level() + 1;
            try_points({*middle});
            climb();
        }
        while (standings_.anchor() && !result_.best && !result_.partial) {
            narrow_down();
            if (result_.partial || !standings_.meets(standings_.leader()))
                break;
            confirm(standings_.leader());
        }
        if (!candidates_.empty() &&
            std::ranges::none_of(standings_.ranked(), &std::string::empty, &Candidate::failure)) {
            const Candidate& first = standings_.leader();
            const std::string message =
                fmt::format("with {}: {}", settings_text(trials_.settings(first.point)), first.failure);
            if (first.failure_is_fault)
                throw RunFault(message, {});
            throw InputError(message);
        }
        return with_contenders(std::move(result_));
    }

private:
    /// Runs replications, and brings the standings, the progress and whoever watches up to date.
    void extend(const std::vector<Trials::Order>& orders, std::int64_t first = 0) {
        if (result_.partial)
            return;
        const std::int64_t before = trials_.replications_run();
        std::int64_t after = before;
        for (const auto& [candidate, stage] : orders)
            after += std::max<std::int64_t>(replications_at(stage) - candidate->replications, 0);
        if (after == before)
            return;
        const std::int64_t all =
            after + (first > 0 ? replications_at(judging_.last_stage) - replications_at(orders.front().stage)
                               : likely_to_follow());
        const Crew::Part part(crew_, ratio(before, all), ratio(after, all));
        result_.partial = !trials_.extend(orders, first);
        standings_ = {candidates_, judging_};
        if (const auto now = std::chrono::steady_clock::now(); on_interim_ && now >= next_interim_) {
            next_interim_ = now + between_interims;
            SearchResult so_far = result_;
            so_far.partial = true;
            on_interim_(with_contenders(std::move(so_far)));
        }
    }

    /// Roughly how many replications the rest of the search takes, if it needs its last stage.
    std::int64_t likely_to_follow() const {
        const std::int64_t last = replications_at(judging_.last_stage);
        const int stage = standings_.anchor() ? standings_.anchor()->stage() : 0;
        const auto for_a_level = static_cast<std::int64_t>(6 * lattice_.dimensions()) * replications_at(0);
        return (levels_to_survey_ + judging_.last_stage - stage) * for_a_level + 2 * (last - replications_at(stage)) +
               last;
    }

    void try_points(const std::vector<Point>& points) {
        std::vector<Trials::Order> orders;
        for (const Point& point : points)
            if (candidates_.size() < most_tried && !result_.partial && !candidates_.contains(point) &&
                lattice_.allows(point))
                orders.push_back({&candidates_.emplace(point, Candidate{point}).first->second, 0});
        extend(orders);
    }

    /// Moves the lead in ever smaller steps, to where the surface around it is best. The first time, each step is
    /// surveyed by a stencil. Later the candidates that are there must do, but for the smallest.
    void climb() {
        for (int level = lattice_.top_level(); level >= 0 && !result_.partial;) {
            const Candidate& centre = standings_.leader();
            if (levels_to_survey_ > 0 || level == 0)
                try_points(level == 0 && !trials_.draws() ? lattice_.neighbours(centre.point, 0)
                                                          : lattice_.stencil(centre.point, level));
            if (centre.has_figures() && !result_.partial) {
                const Surface surface(lattice_, candidates_, standings_, centre, judging_.constraints.size(), level);
                try_points(level > 0 ? surface.improvements(levels_to_survey_ > 0 ? 2 : 1) : surface.near_things(2));
            }
            if (&standings_.leader() == &centre) {
                --level;
                levels_to_survey_ = std::max(levels_to_survey_ - 1, 0);
            }
        }
    }

    /// Gives the leader's likeliest rivals more replications, up to the anchor's, for as long as the budget lasts.
    void race(std::int64_t until) {
        while (trials_.replications_run() < until && !result_.partial) {
            std::vector<Candidate*> field = standings_.rivals();
            if (field.empty())
                return;
            field.resize(std::min(field.size(), rivals_at_once));
            Candidate& leader = standings_.leader();
            int leaders_stage = leader.stage();
            std::vector<Trials::Order> orders;
            for (Candidate* rival : field) {
                // Where the gap in cost is in doubt, it is only as sharp as the one with fewer replications makes it.
                const bool needs_pairs = standings_.cost_is_in_doubt(*rival);
                const int stage = std::min(rival->stage(), needs_pairs ? leader.stage() : rival->stage()) + 1;
                if (needs_pairs || rival == &leader)
                    leaders_stage = std::max(leaders_stage, stage);
                if (rival != &leader)
                    orders.push_back({rival, stage});
            }
            orders.push_back({&leader, leaders_stage});
            extend(orders);
        }
    }

    /// Whether the anchor's replications sharpen the leader's figures as well as its own would.
    bool anchor_serves_the_leader() const {
        const Candidate& leader = standings_.leader();
        const Candidate& anchor = *standings_.anchor();
        if (!leader.has_figures())
            return true;
        bool serves = leader.stage() < anchor.stage() && standings_.cost_gap(leader, anchor).half_width == 0;
        for (std::size_t n = 0; n < judging_.constraints.size(); ++n)
            serves &= gap_between(leader, anchor, slack_response(n)).half_width <
                      leader.stages.back()[slack_response(n)].estimate().half_width / 2;
        return serves;
    }

    /// That a constraint's figure has not varied so far may only mean that what breaks it is rare.
    bool leader_is_untested() const {
        const Candidate& leader = standings_.leader();
        if (!trials_.draws() || !standings_.meets(leader) || leader.stage() >= judging_.last_stage)
            return false;
        for (std::size_t n = 0; n < judging_.constraints.size(); ++n)
            if (!leader.stages.back()[slack_response(n)].estimate().has_spread())
                return true;
        return false;
    }

    /// Doubles the anchor's replications for as long as the outcome is open, with a race and a climb at each stage.
    void narrow_down() {
        while (standings_.anchor() && !result_.partial) {
            const int stage = standings_.anchor()->stage();
            const std::int64_t until =
                trials_.replications_run() + std::max<std::int64_t>(640, 3 * replications_at(stage));
            // While it is not known where a constraint's limit lies, following it closely is mostly wasted.
            const bool looks_around = stage > 0 && (stage % 3 == 0 || !standings_.limit_is_in_doubt());
            for (const Candidate* before = nullptr; looks_around && before != &standings_.leader();) {
                before = &standings_.leader();
                if (!result_.exhaustive)
                    climb();
                race(until);
            }
            Candidate& leader = standings_.leader();
            if (standings_.is_open())
                extend(
                    {{anchor_serves_the_leader() ? standings_.anchor() : &leader, standings_.anchor()->stage() + 1}});
            else if (leader_is_untested())
                extend({{&leader, leader.stage() + 1}});
            else
                return;
        }
    }

    /// A winner that fails shows that the figures so far were lucky, so the next must be safer.
    void confirm(Candidate& winner) {
        Candidate fresh{winner.point};
        const std::int64_t first = limits::replications + confirmations_++ * replications_at(judging_.last_stage);
        const auto holds_within = [&](double half_widths) {
            for (std::size_t n = 0; const Constraint& constraint : judging_.constraints) {
                const Estimate slack = fresh.stages.back()[slack_response(n++)].estimate();
                if (!constraint.holds(slack.mean + half_widths * (slack.has_spread() ? slack.half_width : 0)))
                    return false;
            }
            return true;
        };
        int stage = std::max(winner.stage(), 2);
        do {
            extend({{&fresh, stage}}, first);
        } while (!result_.partial && fresh.failure.empty() && !holds_within(-1) && holds_within(1.5) &&
                 stage++ < judging_.last_stage);
        if (result_.partial)
            return;
        if (fresh.failure.empty() && holds_within(0))
            return crown(winner, fresh, holds_within(-1));
        winner.failure = fresh.failure;
        winner.failure_is_fault = fresh.failure_is_fault;
        if (fresh.failure.empty()) {
            winner.refutation = fresh.stages.back();
            judging_.caution *= 1.5;
        }
        standings_ = {candidates_, judging_};
    }

    void crown(const Candidate& winner, const Candidate& fresh, bool clearly_meets) {
        result_.best = contender(fresh, [&](std::size_t response) { return fresh.stages.back()[response].estimate(); });
        result_.best->meets_constraints = true;
        result_.clearly_meets = clearly_meets;
        double best_gap = 0;
        for (const Candidate* other : standings_.ranked()) {
            if (other == &winner || !standings_.meets(*other))
                continue;
            const Estimate gap = standings_.cost_gap(*other, winner);
            if (standings_.surely_meets(*other) && gap.low() <= 0)
                result_.ties.push_back(trials_.settings(other->point));
            if (!standings_.surely_meets(*other) && gap.high() < best_gap) {
                best_gap = gap.high();
                result_.bolder = trials_.settings(other->point);
            }
        }
    }

    Contender contender(const Candidate& candidate, const std::function<Estimate(std::size_t)>& figure) const {
        Contender made{.settings = trials_.settings(candidate.point),
                       .replications = replications_at(candidate.stage()),
                       .objective = figure(objective_response),
                       .failure = candidate.failure,
                       .refuted = !candidate.refutation.empty()};
        for (std::size_t n = 0; n < judging_.constraints.size(); ++n) {
            made.sides.push_back(figure(left_response(n)));
            made.slacks.push_back(figure(slack_response(n)).mean);
        }
        return made;
    }

    SearchResult with_contenders(SearchResult result) const {
        for (const Candidate* candidate : standings_.ranked()) {
            if (candidate->stages.empty() && candidate->failure.empty())
                continue; // cancelled before it had figures
            result.tried.push_back(contender(*candidate, [&](std::size_t response) {
                return candidate->has_figures() ? standings_.read(*candidate, response)
                                                      .estimate(candidate->stages.back()[response].replications)
                                                : Estimate();
            }));
            result.tried.back().meets_constraints = standings_.meets(*candidate);
        }
        if (result.partial && !result.tried.empty() && result.tried.front().meets_constraints)
            result.best = result.tried.front();
        result.replications = trials_.replications_run();
        return result;
    }

    Crew& crew_;
    const Interim& on_interim_;
    std::chrono::steady_clock::time_point next_interim_ = std::chrono::steady_clock::now() + between_interims;
    Trials trials_;
    Lattice lattice_;
    Judging judging_;
    Candidates candidates_;
    Standings standings_;
    int levels_to_survey_ = 0;
    std::int64_t confirmations_ = 0;
    SearchResult result_;
};

} // namespace

SearchResult search(Crew& crew, const Model& model, const Goal& goal,
                    const std::function<void(const SearchResult&)>& on_interim) {
    return Search(crew, model, goal, on_interim).run();
}

} // namespace takt
