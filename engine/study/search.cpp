#include "engine/study/search.hpp"

#include "engine/model/limits.hpp"
#include "engine/study/scenarios.hpp"
#include "engine/study/trials.hpp"
#include "engine/study/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace takt {
namespace {

constexpr std::size_t first_replications = 10;
constexpr std::size_t most_tried_at_once = 200;
constexpr std::size_t most_tried = 3000;
constexpr double most_listed_points = 20'000;
constexpr int most_confirmations = 5;
/// Designs whose objectives differ by less than this share are as good as each other.
constexpr double indifference = 0.001;

class Search {
public:
    Search(Crew& crew, const Model& model, const Goal& goal)
        : goal_(goal), trials_(crew, model, goal),
          most_replications_(std::clamp<std::size_t>(model.run.replications, 640, 10'000)) {}

    SearchResult run() && {
        const std::vector<Point> points = starting_points();
        result_.constraints = trials_.constraints();
        try_points(points);
        if (!result_.exhaustive && !points.empty())
            climb();
        for (int attempt = 0; attempt < most_confirmations && !result_.best && !result_.partial; ++attempt) {
            Candidate* winner = race();
            // On a plateau the lead would wander for ever, so only a clear gain earns a look around the new winner.
            for (bool gained = true; winner && gained && !result_.exhaustive;) {
                if (!try_points(neighbours(winner->point, 0)))
                    break;
                const Candidate* before = std::exchange(winner, race());
                const Estimate gain = cost_gap(*before, *winner);
                gained = !meets(*before) || gain.low() > (gain.half_width > 0 ? negligible_for(*winner) : 0);
            }
            if (!winner || !meets(*winner) || result_.partial)
                break;
            confirm(*winner);
        }

        const std::vector<Candidate*> all = ranked();
        for (const Candidate* candidate : all)
            result_.tried.push_back(contender(*candidate));
        if (result_.partial && !all.empty() && meets(*all.front()))
            result_.best = result_.tried.front();
        if (!all.empty() && std::ranges::none_of(all, &std::string::empty, &Candidate::failure)) {
            const std::string message =
                fmt::format("with {}: {}", settings_text(result_.tried.front().settings), all.front()->failure);
            if (all.front()->failure_is_fault)
                throw RunFault(message, {});
            throw InputError(message);
        }
        result_.replications = trials_.replications_run();
        return std::move(result_);
    }

private:
    /// By how much the means miss the constraints.
    double violation(const Candidate& candidate) const {
        if (!candidate.failure.empty() || candidate.refuted || candidate.objective().replications == 0)
            return std::numeric_limits<double>::infinity();
        double sum = 0;
        for (std::size_t n = 0; n < result_.constraints.size(); ++n) {
            const double slack = candidate.slack(n).mean;
            if (std::isnan(slack))
                return std::numeric_limits<double>::infinity();
            if (!result_.constraints[n].holds(slack))
                sum += 1e-6 - slack;
        }
        return sum;
    }

    bool meets(const Candidate& candidate) const { return violation(candidate) == 0; }

    /// Whether all constraints hold with their slack moved by so many half-widths.
    bool meets_within(const Candidate& candidate, double half_widths) const {
        for (std::size_t n = 0; n < result_.constraints.size(); ++n) {
            const Estimate slack = candidate.slack(n);
            if (!result_.constraints[n].holds(slack.mean + half_widths * slack.half_width))
                return false;
        }
        return std::isfinite(violation(candidate));
    }

    /// The first less the second, over the replications that both have.
    static Estimate cost_gap(const Candidate& first, const Candidate& second) {
        Average gap;
        for (std::size_t n = 0; n < std::min(first.costs.size(), second.costs.size()); ++n)
            gap.add(first.costs[n] - second.costs[n]);
        return gap.estimate();
    }

    static double negligible_for(const Candidate& leader) { return indifference * std::abs(leader.objective().mean); }

    /// Costs are taken against the most replicated candidate, since means over different replications don't compare.
    std::vector<Candidate*> ranked() {
        const Candidate* yardstick = nullptr;
        for (const auto& [point, candidate] : candidates_)
            if (!yardstick || candidate.costs.size() > yardstick->costs.size())
                yardstick = &candidate;
        std::multimap<std::pair<double, double>, Candidate*> order;
        for (auto& [point, candidate] : candidates_) {
            const double gap = cost_gap(candidate, *yardstick).mean;
            order.emplace(std::pair(violation(candidate), std::isnan(gap) ? 0 : gap), &candidate);
        }
        std::vector<Candidate*> all;
        all.reserve(order.size());
        for (const auto& [key, candidate] : order)
            all.push_back(candidate);
        return all;
    }

    /// All allowed points if they are few; else the allowed one that is nearest the middle.
    std::vector<Point> starting_points() {
        double size = 1;
        Point point, middle;
        for (const SearchRange& range : goal_.ranges) {
            size *= static_cast<double>(range.high - range.low + 1);
            point.push_back(range.low);
            middle.push_back(range.low + (range.high - range.low) / 2);
        }
        if (size > most_listed_points) {
            middle = made_allowed(middle);
            return trials_.shortfall(middle) == 0 ? std::vector<Point>{middle} : std::vector<Point>();
        }
        std::vector<Point> points;
        for (std::size_t turned = 0; turned < point.size();) {
            if (trials_.shortfall(point) == 0)
                points.push_back(point);
            for (turned = 0; turned < point.size() && ++point[turned] > goal_.ranges[turned].high; ++turned)
                point[turned] = goal_.ranges[turned].low;
        }
        result_.exhaustive = points.size() <= most_tried_at_once;
        if (result_.exhaustive)
            return points;
        return {*std::ranges::min_element(points, {}, [&](const Point& other) {
            std::int64_t distance = 0;
            for (std::size_t n = 0; n < other.size(); ++n)
                distance += (other[n] - middle[n]) * (other[n] - middle[n]);
            return distance;
        })};
    }

    /// The largest step of the climb is a quarter of the widest range, and each level halves it, down to 1 at level 0.
    int top_level() const {
        int level = 0;
        for (const SearchRange& range : goal_.ranges)
            while ((std::int64_t{8} << level) <= range.high - range.low)
                ++level;
        return level;
    }

    /// Moves the values in turn, so that a total is shared out evenly.
    Point made_allowed(Point point) const {
        double least = trials_.shortfall(point);
        for (int level = top_level(); level >= 0 && least > 0;) {
            const double before = least;
            for (std::size_t n = 0; n < point.size(); ++n) {
                for (const int direction : {-1, 1}) {
                    const Point other = moved(point, n, direction, level);
                    if (const double shortfall = trials_.shortfall(other); shortfall < least)
                        std::tie(point, least) = std::pair(other, shortfall);
                }
            }
            level -= least == before;
        }
        return point;
    }

    Point moved(Point point, std::size_t n, std::int64_t direction, int level) const {
        point[n] = std::clamp(point[n] + direction * (1 << level), goal_.ranges[n].low, goal_.ranges[n].high);
        return point;
    }

    /// One value goes up or down; or one goes up as another goes down, which keeps a total; or two go together.
    std::vector<Point> neighbours(const Point& point, int level) const {
        std::vector<Point> points;
        for (std::size_t first = 0; first < point.size(); ++first) {
            for (const int direction : {-1, 1}) {
                const Point one = points.emplace_back(moved(point, first, direction, level));
                for (std::size_t second = 0; second < first; ++second) {
                    points.push_back(moved(one, second, -direction, level));
                    points.push_back(moved(one, second, direction, level));
                }
            }
        }
        std::erase_if(points, [&](const Point& other) { return trials_.shortfall(other) > 0; });
        return points;
    }

    /// False if none of them is new.
    bool try_points(const std::vector<Point>& points) {
        std::vector<Candidate*> fresh;
        for (const Point& point : points)
            if (candidates_.size() < most_tried && !candidates_.contains(point))
                fresh.push_back(&candidates_.emplace(point, Candidate{point}).first->second);
        result_.partial |= !trials_.extend(fresh, first_replications, "Exploring");
        return !fresh.empty() && !result_.partial;
    }

    void climb() {
        for (int level = top_level(); level >= 0 && !result_.partial;)
            level -= !try_points(neighbours(ranked().front()->point, level));
    }

    /// Whether more replications could show that the candidate beats the leader.
    bool challenges(const Candidate& candidate, const Candidate& leader) const {
        constexpr double doubt = 1.5;
        if (&candidate == &leader || !meets_within(candidate, doubt))
            return false;
        const Estimate gap = cost_gap(candidate, leader);
        const double negligible = gap.half_width > 0 ? negligible_for(leader) : 0;
        return !meets(leader) || gap.mean - doubt * gap.half_width < -negligible;
    }

    /// Each round doubles the replications and at least halves the field, so all rounds cost about the same.
    Candidate* race() {
        std::size_t places = 32;
        for (std::size_t replications = 2 * first_replications; !candidates_.empty(); replications *= 2) {
            std::vector<Candidate*> field = ranked();
            Candidate* leader = field.front();
            std::erase_if(field, [&](const Candidate* other) { return !challenges(*other, *leader); });
            const bool in_doubt = meets_within(*leader, 1.5) && !meets_within(*leader, -1.5);
            if (result_.partial || (field.empty() && !in_doubt))
                return leader;
            if (replications > most_replications_) {
                // A leader that got there on a few lucky replications must stand the same test as the rest.
                if (leader->costs.size() >= replications / 2 || !leader->failure.empty())
                    return leader;
                replications /= 2;
                field.clear();
            }
            if (meets(*leader))
                std::ranges::stable_sort(field, {},
                                         [&](const Candidate* other) { return cost_gap(*other, *leader).mean; });
            field.resize(std::min(field.size(), places));
            field.push_back(leader);
            result_.partial |= !trials_.extend(field, replications, "Narrowing down");
            places = std::max<std::size_t>(places / 2, 2);
        }
        return nullptr;
    }

    void confirm(Candidate& winner) {
        Candidate fresh{winner.point};
        for (std::size_t replications = std::max<std::size_t>(winner.costs.size(), 40);; replications *= 2) {
            result_.partial |= !trials_.extend({&fresh}, replications, "Confirming", limits::replications);
            if (result_.partial)
                return;
            if (meets_within(fresh, -1) || !meets_within(fresh, 1) || 2 * replications > most_replications_)
                break;
        }
        winner.refuted = !meets(fresh);
        if (winner.refuted)
            return;
        result_.best = contender(fresh);
        result_.clearly_meets = meets_within(fresh, -1);
        for (const Candidate* other : ranked())
            if (other != &winner && meets(*other) && cost_gap(*other, winner).low() <= 0)
                result_.ties.push_back(trials_.settings(other->point));
    }

    Contender contender(const Candidate& candidate) const {
        Contender made{trials_.settings(candidate.point),
                       std::ssize(candidate.costs),
                       candidate.objective(),
                       {},
                       meets(candidate),
                       candidate.failure};
        for (std::size_t n = 0; n < result_.constraints.size(); ++n)
            made.sides.push_back(candidate.left(n));
        return made;
    }

    const Goal& goal_;
    Trials trials_;
    const std::size_t most_replications_;
    std::map<Point, Candidate> candidates_;
    SearchResult result_;
};

} // namespace

SearchResult search(Crew& crew, const Model& model, const Goal& goal) {
    return Search(crew, model, goal).run();
}

std::string search_verdict(const SearchResult& result) {
    if (result.partial)
        return result.best ? fmt::format("Partial search. Best so far, not confirmed: {}.",
                                         settings_text(result.best->settings))
                           : "Partial search. Nothing so far meets the constraints.";
    if (!result.best) {
        return fmt::format(
            "Nothing {} meets the constraints.{}", result.exhaustive ? "in these ranges" : "that was tried",
            result.tried.empty() ? ""
                                 : fmt::format(" The nearest is {}.", settings_text(result.tried.front().settings)));
    }
    std::string text = fmt::format("Best: {}, confirmed on {}.", settings_text(result.best->settings),
                                   counted(result.best->replications, "fresh replication"));
    if (!result.clearly_meets)
        text += " It meets the constraints on average, but too narrowly to be sure.";
    if (result.ties.size() == 1)
        text += fmt::format(" Too close to call against {}.", settings_text(result.ties.front()));
    else if (!result.ties.empty())
        text += fmt::format(" Too close to call against {} others.", result.ties.size());
    return text;
}

std::string Contender::remark() const {
    return !failure.empty() ? failure.substr(0, failure.find('\n')) : meets_constraints ? "" : "misses a constraint";
}

std::vector<const Contender*> closest_contenders(const SearchResult& result, std::size_t most) {
    const std::size_t misses = std::ranges::count(result.tried, false, &Contender::meets_constraints);
    std::vector<const Contender*> shown;
    for (const Contender& contender : result.tried)
        if (shown.size() < most - (contender.meets_constraints ? std::min(misses, most / 3) : 0))
            shown.push_back(&contender);
    return shown;
}

} // namespace takt
